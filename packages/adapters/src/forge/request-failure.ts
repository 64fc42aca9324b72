import { ForgeFailure } from "./forge.js";

export interface Cause {
  /** "unclear": nobody knows whether the request took effect. */
  kind: "unauthorized" | "forbidden" | "not-found" | "invalid" | "rate-limited" | "unclear";
  detail: string;
  status?: number;
  /** How long the host asked us to wait. */
  waitMs?: number;
}

/** What to do about each refusal whose remedy differs from host to host. */
export type Advice = Record<"unauthorized" | "forbidden" | "not-found", string> & { invalid?: string };

/** One request to a host's API failed. */
export class RequestFailure extends ForgeFailure {
  override readonly cause: Cause;
  /** What to do about it. */
  readonly advice: string;

  /** `to` follows "Could not": "list the reviews of acme/shop#7". */
  constructor(to: string, cause: Cause, host: string, advice: Advice) {
    const status = cause.status && cause.status !== 200 ? `${cause.status}, ` : "";
    // A host answers 404 rather than admit that a private repository exists.
    const isDenial = cause.kind === "forbidden" || cause.kind === "not-found";
    const remedy = adviceOn(cause, host, advice);
    super(`Could not ${to} (${status}${cause.detail}).\n${remedy}`, cause.detail, isDenial);
    this.advice = remedy;
    this.cause = cause;
  }
}

/** Turns a request's failure into a value. Anything else, a cancellation above all, goes on being thrown. */
export function asFailure(error: unknown): RequestFailure {
  if (error instanceof RequestFailure) return error;
  throw error;
}

/** For a `catch` that takes one kind of failure for an answer. */
export function unless(kind: Cause["kind"]): (error: unknown) => undefined {
  return (error) => {
    if (asFailure(error).cause.kind !== kind) throw error;
  };
}

function adviceOn({ kind, detail, waitMs = 0 }: Cause, host: string, advice: Advice): string {
  switch (kind) {
    case "rate-limited":
      return `The token's rate limit is used up. Run again in ${Math.max(1, Math.ceil(waitMs / 60_000))} min.`;
    case "invalid":
      return advice.invalid ?? `${host} rejected the request. Mend what it names, then run again.`;
    case "unclear":
      return /certificate/i.test(detail)
        ? "If the server or a proxy has a private authority, name its file in NODE_EXTRA_CA_CERTS."
        : `${host} gave no usable answer. Check the network and ${host}'s status, then run again.`;
    default:
      return advice[kind];
  }
}
