import * as z from "zod";
import { type Cause, RequestFailure } from "../../forge/request-failure.js";

/** What a request is for, in the words that its failure is reported in. */
export interface Purpose {
  /** Follows "Could not": "list the reviews of acme/shop#7". */
  to: string;
  /** The line of a workflow's `permissions` that allows it. */
  needs: "contents: read" | "issues: read" | "pull-requests: read" | "pull-requests: write" | "statuses: write";
}

export function failureOf({ to, needs }: Purpose, cause: Cause): RequestFailure {
  const grant = `"${needs}" to the workflow's permissions, or give your token that access.`;
  return new RequestFailure(to, cause, "GitHub", {
    unauthorized: "GitHub does not accept the token. Check that it has not expired and is meant for this host.",
    forbidden: `Add ${grant}`,
    "not-found": `Check the repository and the number. If they are right, add ${grant}`,
    ...(cause.status === 410 && {
      invalid: "If GitHub has retired the API version that this demur asks for, update demur.",
    }),
  });
}

const complaints = z.object({
  message: z.string().optional(),
  errors: z.array(z.union([z.string(), z.looseObject({})])).optional(),
});

export interface GitHubAnswer {
  status: number;
  headers: Record<string, string | number | undefined>;
  data: unknown;
}

/** Reads a refusal: a REST error, or a GraphQL answer with `errors`, whose status is 200. */
export function causeOf({ status, headers, data }: GitHubAnswer): Cause {
  const { message, errors = [] } = complaints.safeParse(data).data ?? {};
  const texts = errors.map((error) => (typeof error === "string" ? error : String(error.message ?? error.code)));
  const types = new Set(errors.map((error) => (typeof error === "string" ? undefined : error.type)));
  const detail = (texts.slice(0, 3).join("; ") || message || "no reason given").slice(0, 400);
  const askedMs = waitAskedBy(headers);

  const limited = askedMs !== undefined || types.has("RATE_LIMITED") || /rate limit|abuse detection/i.test(detail);
  if (status === 429 || (limited && (status === 403 || status === 200))) {
    return { kind: "rate-limited", status, detail, waitMs: askedMs ?? 60_000 };
  }
  if (status === 401) return { kind: "unauthorized", status, detail };
  const denied = types.has("FORBIDDEN") || types.has("INSUFFICIENT_SCOPES") || /not accessible by/.test(detail);
  if (status === 403 || denied) return { kind: "forbidden", status, detail };
  if (status === 404 || types.has("NOT_FOUND")) return { kind: "not-found", status, detail };
  const isRejection = status >= 400 && status < 500 && status !== 408 && !detail.includes("too quickly");
  return isRejection ? { kind: "invalid", status, detail } : { kind: "unclear", status, detail, waitMs: askedMs };
}

function waitAskedBy(headers: GitHubAnswer["headers"]): number | undefined {
  const seconds = Number(headers["retry-after"]);
  if (seconds >= 0) return seconds * 1000;
  const reset = Number(headers["x-ratelimit-reset"]);
  if (String(headers["x-ratelimit-remaining"]) !== "0" || Number.isNaN(reset)) return undefined;
  return Math.max(0, reset * 1000 - Date.now()) + 1000;
}
