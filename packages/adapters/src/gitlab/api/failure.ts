import * as z from "zod";
import { type Cause, RequestFailure } from "../../forge/request-failure.js";
import { TOKEN_ADVICE } from "../token.js";

const ADVICE = {
  unauthorized: `GitLab does not accept the token. It may have expired, or be a job's token.\n${TOKEN_ADVICE}`,
  forbidden: TOKEN_ADVICE,
  "not-found":
    "Check the project and the number, and that CI_SERVER_URL includes any path prefix of the server.\n" +
    "GitLab gives the same answer when the user of GITLAB_TOKEN is not a member of the project.",
};

/** `to` follows "Could not". */
export function failureTo(to: string, cause: Cause): RequestFailure {
  return new RequestFailure(to, cause, "GitLab", ADVICE);
}

const refusal = z.object({ message: z.unknown(), error: z.unknown() }).partial();

/** Reads an answer whose status is not a success. */
export function causeOf({ status, headers }: Response, data: unknown): Cause {
  const { message, error } = refusal.safeParse(data).data ?? {};
  const reason = message ?? error ?? "no reason given";
  const detail = (typeof reason === "string" ? reason.replace(`${status} `, "") : JSON.stringify(reason)).slice(0, 400);
  const askedMs = Number(headers.get("retry-after") ?? Number.NaN) * 1000;
  if (status === 429) return { kind: "rate-limited", status, detail, waitMs: askedMs >= 0 ? askedMs : 60_000 };
  if (status === 401) return { kind: "unauthorized", status, detail };
  if (status === 403) return { kind: "forbidden", status, detail };
  if (status === 404) return { kind: "not-found", status, detail };
  return { kind: status < 500 && status !== 408 ? "invalid" : "unclear", status, detail };
}
