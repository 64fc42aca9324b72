import { DemurError } from "@demur/engine";
import * as z from "zod";

/** What a request is for, in the words that its failure is reported in. */
export interface Purpose {
  /** Follows "Could not": "list the reviews of acme/shop#7". */
  to: string;
  /** The line of a workflow's `permissions` that allows it. */
  needs: "contents: read" | "pull-requests: write" | "statuses: write";
}

export interface Cause {
  /** "unclear": nobody knows whether the request took effect. */
  kind: "unauthorized" | "forbidden" | "not-found" | "invalid" | "rate-limited" | "unclear";
  detail: string;
  status?: number;
  /** How long GitHub asked us to wait. */
  waitMs?: number;
}

export class GitHubFailure extends DemurError {
  override readonly cause: Cause;

  constructor(purpose: Purpose, cause: Cause) {
    const status = cause.status && cause.status !== 200 ? `${cause.status}, ` : "";
    super(`Could not ${purpose.to} (${status}${cause.detail}).\n${adviceOn(cause, purpose)}`);
    this.cause = cause;
  }

  /** GitHub answers 404 rather than admit that a private repository exists. */
  get isDenial(): boolean {
    return this.cause.kind === "forbidden" || this.cause.kind === "not-found";
  }
}

/** Turns a failure of GitHub's into a value. Anything else, a cancellation above all, goes on being thrown. */
export function asFailure(error: unknown): GitHubFailure {
  if (error instanceof GitHubFailure) return error;
  throw error;
}

function adviceOn({ kind, detail, waitMs = 0 }: Cause, { needs }: Purpose): string {
  const grant = `"${needs}" to the workflow's permissions, or give your token that access.`;
  switch (kind) {
    case "unauthorized":
      return "GitHub does not accept the token. Check that it has not expired and is meant for this host.";
    case "forbidden":
      return `Add ${grant}`;
    case "not-found":
      return `Check the repository and the number. If they are right, add ${grant}`;
    case "rate-limited":
      return `The token's rate limit is used up. Run again in ${Math.max(1, Math.ceil(waitMs / 60_000))} min.`;
    case "invalid":
      return "GitHub rejected the request. Mend what it names, then run again.";
    case "unclear":
      return /certificate/i.test(detail)
        ? "If the server or a proxy has a private authority, name its file in NODE_EXTRA_CA_CERTS."
        : "GitHub gave no usable answer. Check the network and GitHub's status, then run again.";
  }
}

const complaints = z.object({
  message: z.string().optional(),
  errors: z.array(z.union([z.string(), z.looseObject({})])).optional(),
});

export interface Answer {
  status: number;
  headers: Record<string, string | number | undefined>;
  data: unknown;
}

/** Reads a refusal: a REST error, or a GraphQL answer with `errors`, whose status is 200. */
export function causeOf({ status, headers, data }: Answer): Cause {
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
  if (status === 403 || types.has("FORBIDDEN") || types.has("INSUFFICIENT_SCOPES")) {
    return { kind: "forbidden", status, detail };
  }
  if (status === 404 || types.has("NOT_FOUND")) return { kind: "not-found", status, detail };
  const isRejection = status >= 400 && status < 500 && status !== 408 && !detail.includes("too quickly");
  return isRejection ? { kind: "invalid", status, detail } : { kind: "unclear", status, detail, waitMs: askedMs };
}

function waitAskedBy(headers: Answer["headers"]): number | undefined {
  const seconds = Number(headers["retry-after"]);
  if (seconds >= 0) return seconds * 1000;
  const reset = Number(headers["x-ratelimit-reset"]);
  if (String(headers["x-ratelimit-remaining"]) !== "0" || Number.isNaN(reset)) return undefined;
  return Math.max(0, reset * 1000 - Date.now()) + 1000;
}
