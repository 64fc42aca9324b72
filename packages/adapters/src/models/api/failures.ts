import { DemurError } from "@demur/engine";
import { billed, type FailedReply, failure } from "../reply.js";
import { type Complaint, isBadGeneration, isContentRefused, isPromptTooLong } from "./complaint.js";
import type { Endpoint } from "./endpoint.js";

type Diagnosis = [outlook: FailedReply["retry"] | "refused", what: string, remedy?: string];

const NO_QUOTA =
  /insufficient[_ ](?:quota|credits|balance)|billing_(?:hard_limit|not_active|error)|credit[_ ]balance|api usage limits|(?:spend|usage)_limit_exceeded|budget_exceeded/;
/** LiteLLM passes on these words of OpenAI's without their code. Google uses the same for a limit by the minute. */
const QUOTA_IN_WORDS = /^(?!.*(?:resource_exhausted|gemini|google|vertex)).*exceeded your current quota/s;
const BAD_KEY =
  /invalid_api_key|authentication_error|api key (?:not valid|expired)|(?:invalid|incorrect) (?:x-)?api[ -]key/;
const NO_MODEL =
  /model_not_found|no healthy deployments|deploymentnotfound|(?:unknown|invalid|no such|not a valid) model|model\b.{0,120}(?:not found|not exist)/;
/** A gateway gave up waiting, and the model behind it may have run to the end. */
const GATEWAY_TIMEOUTS = new Set([504, 524]);
/** Faults of a connection that was never made, so that nothing can have been billed. */
const NEVER_CONNECTED =
  /^(?:ECONNREFUSED|EAI_AGAIN|E(?:HOST|NET)UNREACH|EADDRNOTAVAIL|UND_ERR_CONNECT_TIMEOUT|UND_ERR_PRX)/;

/** The failure for an answer that holds an error. */
export function refusalFailure(
  complaint: Complaint,
  { headers, begun, isStream }: { headers: Headers; begun: boolean; isStream: boolean },
  endpoint: Endpoint,
): FailedReply {
  const { status, message } = complaint;
  const provider = `Provider "${endpoint.model.provider}"`;
  if (isBadGeneration(complaint))
    return billed("later", `${provider} could not parse what its model wrote (${status}).`);
  const waitMs = retryAfterMs(headers) ?? complaint.retryAfterMs;
  const [outlook, what, remedy] = diagnose(complaint, waitMs, endpoint);
  const refused = outlook === "refused";
  const retry = refused ? "no" : outlook;
  const advice = refused || retry === "give-up" ? null : headers.get("x-should-retry");
  const said = message === "" || message.startsWith("<") ? "" : ` It said: ${message}`;
  return {
    kind: "failed",
    detail: `${provider} ${what} (${status}).${remedy ? ` ${remedy}` : ""}${said}`,
    retry: advice === "true" ? "later" : advice === "false" && retry === "later" ? "elsewhere" : retry,
    refused,
    retryAfterMs: waitMs,
    billable: begun || (!isStream && status < 300 && retry === "later") || GATEWAY_TIMEOUTS.has(status),
  };
}

function diagnose(complaint: Complaint, waitMs: number | undefined, { model, key, baseUrl }: Endpoint): Diagnosis {
  const { status, text } = complaint;
  if (status === 402 || NO_QUOTA.test(text) || (QUOTA_IN_WORDS.test(text) && complaint.retryAfterMs === undefined))
    return ["give-up", "has no quota or credit left for this key", "Add credit, or use another key."];
  if (status !== 404 && isContentRefused(complaint)) return ["refused", "blocked the request for what it holds"];
  if (status === 401 || status === 403 || BAD_KEY.test(text)) {
    return key
      ? ["give-up", `refused the key in ${key.source}`, `Check that it is current and may use ${model.name}.`]
      : ["give-up", "wants a key", `Set key_env or key_file under [providers.${model.provider}].`];
  }
  if (
    status < 500 &&
    /only .{0,30}(?:v1\/responses|responses api)|use .{0,10}(?:v1\/responses|responses api)/.test(text)
  ) {
    const remedy = `Set family = "openai-responses" under [providers.${model.provider}].`;
    return ["give-up", `serves "${model.name}" only through the Responses API`, remedy];
  }
  if (status === 404 && text.includes("no endpoints found"))
    return [
      "give-up",
      `has no host for "${model.name}" that fits this request`,
      "Check the name, and any routing rules.",
    ];
  if (status < 500 && status !== 429 && NO_MODEL.test(text)) {
    const remedy = `Check the name, and that ${key ? "the key may use it" : "the server has downloaded it"}.`;
    return ["give-up", `has no model "${model.name}"`, remedy];
  }
  if (status === 404 || status === 405) {
    const remedy = "Check the model's name, and the provider's base_url and family.";
    return ["give-up", `found nothing for "${model.name}" at ${baseUrl}`, remedy];
  }
  // A limit on tokens per minute is worded much like a limit on their number.
  if (isPromptTooLong(complaint) && (status === 429 ? waitMs : complaint.retryAfterMs) === undefined)
    return [
      "refused",
      "found the request too long",
      "Set or lower the model's context_window, or lower limits.max_tokens.",
    ];
  if (status === 429) return ["later", "is limiting the rate of requests", "If it keeps on, lower limits.concurrency."];
  if (status < 300 || status === 408 || status === 409 || status >= 500) return ["later", "failed to answer"];
  return ["no", "rejected the request"];
}

function retryAfterMs(headers: Headers): number | undefined {
  const after = headers.get("retry-after") || undefined;
  const waits = [Number(headers.get("retry-after-ms") || undefined), Number(after) * 1000];
  const wait = waits.find(Number.isFinite) ?? Date.parse(after ?? "") - Date.now();
  return Number.isFinite(wait) ? Math.max(0, Math.ceil(wait)) : undefined;
}

/** The failure for an exchange that ended without an answer. */
export function connectionFailure(error: unknown, baseUrl: string): FailedReply {
  if (error instanceof DemurError) return failure("give-up", error.message);
  const { code = "", message } = rootCause(error);
  const cause = message.includes(code) ? message : `${code} ${message}`.trim();
  const unreachable = (retry: FailedReply["retry"], remedy: string): FailedReply =>
    failure(retry, `Could not reach ${baseUrl} (${cause}). ${remedy}`);
  if (/CERT|UNABLE_TO_VERIFY/.test(code))
    return unreachable("give-up", "If a private authority signed its certificate, name that in NODE_EXTRA_CA_CERTS.");
  if (/^Proxy /.test(message))
    return unreachable(/\(5\d\d\)/.test(message) ? "later" : "give-up", "Check HTTPS_PROXY, HTTP_PROXY and NO_PROXY.");
  if (code === "ENOTFOUND" || code === "ERR_SSL_WRONG_VERSION_NUMBER" || message === "bad port")
    return unreachable("give-up", "Check base_url, and any proxy settings.");
  if (NEVER_CONNECTED.test(code))
    return unreachable("later", "Check base_url, any proxy settings, and that the server is running.");
  return billed("later", `The connection to ${baseUrl} broke (${cause}).`);
}

/** `fetch` says only "fetch failed", and keeps the reason some causes down. */
function rootCause(error: unknown, depth = 0): { code?: string; message: string } {
  if (!(error instanceof Error)) return { message: String(error) };
  const inner: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
  if (inner instanceof Error && depth < 5) return rootCause(inner, depth + 1);
  return { code: (error as NodeJS.ErrnoException).code?.toString(), message: error.message };
}
