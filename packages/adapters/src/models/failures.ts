import type { ModelReply } from "@demur/engine";
import { type Complaint, isBadGeneration, isPromptTooLong } from "./complaint.js";
import type { Outcome } from "./exchange.js";
import type { Target } from "./protocol.js";

type Failure = Extract<ModelReply, { kind: "failed" }>;

interface Diagnosis {
  what: string;
  remedy?: string;
  retry: Failure["retry"];
}

const NO_QUOTA =
  /insufficient[_ ](?:quota|credits|balance)|billing_(?:hard_limit|not_active|error)|credit balance|api usage limits/;
const BAD_KEY =
  /invalid_api_key|authentication_error|api key (?:not valid|expired)|(?:invalid|incorrect) (?:x-)?api[ -]key/;
const NO_MODEL =
  /model_not_found|deploymentnotfound|(?:unknown|invalid|no such|not a valid) model|model\b.{0,120}(?:not found|not exist)/;
/** A gateway gave up waiting, and the model behind it may have run to the end. */
const GATEWAY_TIMEOUTS = new Set([504, 524]);
/** Faults of a connection that was never made, so that nothing can have been billed. */
const NEVER_CONNECTED =
  /^(?:ECONNREFUSED|EAI_AGAIN|E(?:HOST|NET)UNREACH|EADDRNOTAVAIL|UND_ERR_CONNECT_TIMEOUT|UND_ERR_PRX)/;

/** The failure for an answer that holds an error. */
export function refusalFailure(complaint: Complaint, headers: Headers, target: Target): Failure {
  const { status, message } = complaint;
  if (isBadGeneration(complaint)) {
    return failure(
      `Provider "${target.endpoint.name}" could not parse what its model wrote (${status}).`,
      "later",
      true,
    );
  }
  const { what, remedy, retry } = diagnose(complaint, target);
  const advice = retry === "give-up" ? null : headers.get("x-should-retry");
  const said = message === "" || message.startsWith("<") ? "" : ` It said: ${message}`;
  return {
    kind: "failed",
    detail: `Provider "${target.endpoint.name}" ${what} (${status}).${remedy ? ` ${remedy}` : ""}${said}`,
    retry: advice === "true" ? "later" : advice === "false" ? "no" : retry,
    retryAfterMs: retryAfterMs(headers),
    billable: (status < 300 && retry === "later") || GATEWAY_TIMEOUTS.has(status),
  };
}

function diagnose(complaint: Complaint, { model, endpoint }: Target): Diagnosis {
  const { status, text } = complaint;
  const key = endpoint.keySource;
  if (status === 402 || NO_QUOTA.test(text)) {
    return {
      what: "has no quota or credit left for this key",
      remedy: "Add credit, or use another key.",
      retry: "give-up",
    };
  }
  // Firewalls and moderation answer 403 to what one request holds. Other requests may pass.
  if (status === 403 && /<html|flagged|moderation/.test(text)) return { what: "blocked the request", retry: "no" };
  if (status === 401 || status === 403 || BAD_KEY.test(text)) {
    return key
      ? {
          what: `refused the key in ${key}`,
          remedy: `Check that it is current and may use ${model.name}.`,
          retry: "give-up",
        }
      : {
          what: "wants a key",
          remedy: `Set key_env or key_file under [providers.${endpoint.name}].`,
          retry: "give-up",
        };
  }
  if (status < 500 && NO_MODEL.test(text)) {
    return {
      what: `has no model "${model.name}"`,
      remedy: "Check the name, and that the key may use it.",
      retry: "give-up",
    };
  }
  if (status === 404 || status === 405) {
    return {
      what: `found nothing for "${model.name}" at ${endpoint.baseUrl}`,
      remedy: "Check the model's name, and the provider's base_url and family.",
      retry: "give-up",
    };
  }
  if (isPromptTooLong(complaint)) {
    return {
      what: "found the request too long",
      remedy: "Set or lower the model's context_window, or lower limits.max_tokens.",
      retry: "no",
    };
  }
  if (status === 429)
    return {
      what: "is limiting the rate of requests",
      remedy: "If it keeps on, lower limits.concurrency.",
      retry: "later",
    };
  if (status < 300 || status === 408 || status === 409 || status >= 500)
    return { what: "failed to answer", retry: "later" };
  return { what: "rejected the request", retry: "no" };
}

function retryAfterMs(headers: Headers): number | undefined {
  const after = headers.get("retry-after") || undefined;
  const waits = [Number(headers.get("retry-after-ms") || undefined), Number(after) * 1000];
  const wait = waits.find(Number.isFinite) ?? Date.parse(after ?? "") - Date.now();
  return Number.isFinite(wait) ? Math.max(0, Math.ceil(wait)) : undefined;
}

/** The failure for a successful status with a body that is no reply: a sign-in page, another API, half a document. */
export function garbledFailure(text: string, { endpoint }: Target): Failure {
  const what =
    text.trim() === "" ? "an empty body" : text.trimStart().startsWith("<") ? "a web page" : "something else";
  const detail = `${endpoint.baseUrl} answered with ${what} instead of a model's reply. Check base_url and family under [providers.${endpoint.name}].`;
  return { kind: "failed", detail, retry: "later", billable: true };
}

/** The failure for an exchange that ended without an answer. */
export function transportFailure(outcome: Exclude<Outcome, { kind: "answered" }>, { endpoint }: Target): Failure {
  const { name, baseUrl, timeoutMs } = endpoint;
  switch (outcome.kind) {
    case "timed-out":
      return failure(
        `${baseUrl} timed out after ${timeoutMs / 1000} s. If the model is slow, raise timeout_s under [providers.${name}].`,
        "later",
        true,
      );
    case "too-large":
      return failure(`The reply from ${baseUrl} was over the limit of 4 MB, so it was not read.`, "no", true);
    case "redirected":
      return failure(
        `${baseUrl} redirects to ${outcome.location}, and the key was not sent on. If you trust that address, make it the base_url.`,
        "give-up",
        false,
      );
    case "misconfigured":
      return failure(outcome.message, "give-up", false);
    case "disconnected":
      return connectionFailure(outcome.error, baseUrl);
  }
}

function connectionFailure(error: unknown, baseUrl: string): Failure {
  const { code, message } = rootCause(error);
  const cause = message.includes(code) ? message : `${code} ${message}`.trim();
  const unreachable = `Could not reach ${baseUrl} (${cause}).`;
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
    return failure(
      `${unreachable} If a private authority signed its certificate, name that in NODE_EXTRA_CA_CERTS.`,
      "give-up",
      false,
    );
  }
  if (/^Proxy /.test(message))
    return failure(
      `${unreachable} Check HTTPS_PROXY, HTTP_PROXY and NO_PROXY.`,
      /\(5\d\d\)/.test(message) ? "later" : "give-up",
      false,
    );
  if (code === "ENOTFOUND" || code === "ERR_SSL_WRONG_VERSION_NUMBER" || message === "bad port") {
    return failure(`${unreachable} Check base_url, and any proxy settings.`, "give-up", false);
  }
  if (NEVER_CONNECTED.test(code))
    return failure(
      `${unreachable} Check base_url, any proxy settings, and that the server is running.`,
      "later",
      false,
    );
  return failure(`The connection to ${baseUrl} broke (${cause}).`, "later", true);
}

/** `fetch` says only "fetch failed", and keeps the reason some causes down. */
function rootCause(error: unknown): { code: string; message: string } {
  let root = error;
  for (let depth = 0; depth < 5 && root instanceof Error; depth++) {
    const inner: unknown = root instanceof AggregateError ? root.errors[0] : root.cause;
    if (!(inner instanceof Error)) break;
    root = inner;
  }
  if (!(root instanceof Error)) return { code: "", message: String(root) };
  return { code: String((root as NodeJS.ErrnoException).code ?? ""), message: root.message };
}

function failure(detail: string, retry: Failure["retry"], billable: boolean): Failure {
  return { kind: "failed", detail, retry, billable };
}
