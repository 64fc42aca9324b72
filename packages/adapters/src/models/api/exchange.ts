import { MAX_REPLY_BYTES } from "../reply.js";
import { isTable, parseJson, type RequestBody } from "./body.js";
import { errorIn } from "./complaint.js";
import type { Endpoint } from "./endpoint.js";
import { Meter } from "./meter.js";

export interface ProviderAnswer {
  kind: "answered";
  status: number;
  headers: Headers;
  text: string;
  /** For a stream, the reply that its events add up to. */
  json: unknown;
  /** The model had begun to write, so an error now is no refusal of the request. */
  begun?: boolean;
}

export type ExchangeOutcome =
  | ProviderAnswer
  | { kind: "redirected"; location: string }
  | { kind: "too-large" }
  | { kind: "timed-out" }
  | { kind: "disconnected"; error: unknown };

/** With these, an SDK neither retries, logs, nor takes a key or an address from the environment. */
export interface ClientOptions {
  baseURL: string;
  apiKey: string;
  defaultHeaders: Endpoint["headers"];
  fetch: typeof fetch;
  timeout: number;
  maxRetries: 0;
  logLevel: "off";
}

/**
 * What both SDKs' clients offer. Their `create()` would decide from the request whether to read a stream, and some
 * gateways answer in the other form.
 */
export interface SdkClient {
  post(
    path: string,
    options: { body: RequestBody; stream: true; signal: AbortSignal },
  ): PromiseLike<unknown> & { asResponse(): Promise<Response> };
}

export interface Sdk {
  path: string;
  /** Loads the SDK. */
  client(options: ClientOptions): Promise<SdkClient>;
  /** Adds a stream's events up to the reply that a plain request would have had. */
  gather(events: AsyncIterable<unknown>): Promise<unknown>;
}

interface Wire {
  endpoint: Endpoint;
  fetch: typeof fetch;
  /** The most tokens that the reply may have. */
  cap: number;
  signal?: AbortSignal;
}

const MAX_REDIRECTS = 3;
/** A stream wraps each token, thinking included, in an event of a few hundred bytes. */
const STREAM_BYTES_PER_TOKEN = 1000;

/** One request, with what the SDKs lack: one deadline for headers and body, and a bound on the reply. */
export async function exchange(sdk: Sdk, body: RequestBody, wire: Wire): Promise<ExchangeOutcome> {
  const { baseUrl: baseURL, query, key, headers: defaultHeaders, timeoutMs: timeout } = wire.endpoint;
  const deadline = AbortSignal.timeout(timeout);
  const signal = AbortSignal.any(wire.signal ? [wire.signal, deadline] : [deadline]);
  const meter = new Meter(MAX_REPLY_BYTES + wire.cap * STREAM_BYTES_PER_TOKEN);

  // The SDKs' errors drop the causes of network faults, and every body that is not shaped like their own provider's.
  let failed: ExchangeOutcome | undefined;
  const observed: typeof fetch = async (url, init) => {
    try {
      const headers = [...new Headers(init?.headers)].filter(([name]) => name in defaultHeaders);
      const response = await withinOrigin(new URL(url + query), { ...init, headers }, wire.fetch);
      if (response.ok) return meter.bound(response);
      failed = (await redirection(response)) ?? (await plainAnswer(meter.bound(response)));
      return new Response(null, { status: 400 });
    } catch (error) {
      failed = { kind: "disconnected", error };
      throw error;
    }
  };

  try {
    // The SDKs insist on a key even for a server that needs none. Its header is then not sent.
    const options = { baseURL, apiKey: key?.value ?? "none", defaultHeaders, fetch: observed, timeout };
    const client = await sdk.client({ ...options, maxRetries: 0, logLevel: "off" });
    const pending = client.post(sdk.path, { body, stream: true, signal });
    const response = await pending.asResponse();
    if (!isStream(response, body)) return await plainAnswer(response);
    const answer = await streamedAnswer(response, meter.count((await pending) as AsyncIterable<unknown>), sdk);
    // The SDKs end an aborted stream as if it were whole.
    signal.throwIfAborted();
    return { ...answer, begun: meter.events > 0 };
  } catch (error) {
    wire.signal?.throwIfAborted();
    if (meter.overflowed) return { kind: "too-large" };
    return deadline.aborted ? { kind: "timed-out" } : (failed ?? { kind: "disconnected", error });
  }
}

/** Another origin would be handed the key and the code. Other statuses than 307 and 308 turn a POST into a GET. */
async function withinOrigin(url: URL, init: RequestInit, send: typeof fetch, hops = 0): Promise<Response> {
  const response = await send(url, { ...init, redirect: "manual" });
  const location = [307, 308].includes(response.status) && response.headers.get("location");
  const next = location && new URL(location, url);
  if (!next || next.origin !== url.origin || hops === MAX_REDIRECTS) return response;
  await response.body?.cancel();
  return withinOrigin(next, init, send, hops + 1);
}

async function redirection(response: Response): Promise<ExchangeOutcome | undefined> {
  const location = response.status < 400 && response.headers.get("location");
  if (!location) return undefined;
  await response.body?.cancel();
  const { origin, pathname } = new URL(location, response.url);
  return { kind: "redirected", location: origin + pathname };
}

function isStream({ headers }: Response, body: RequestBody): boolean {
  const type = headers.get("content-type") ?? "";
  return /event-stream/i.test(type) || (body.stream === true && !/json|html/i.test(type));
}

async function plainAnswer(response: Response): Promise<ProviderAnswer> {
  const text = await response.text();
  return { kind: "answered", status: response.status, headers: response.headers, text, json: parseJson(text) };
}

async function streamedAnswer(
  { status, headers }: Response,
  events: AsyncIterable<unknown>,
  sdk: Sdk,
): Promise<ProviderAnswer> {
  const json = await sdk.gather(events).catch((thrown: unknown) => {
    // The SDKs throw for an error event, and keep it in `error`.
    if (!isTable(thrown) || !thrown.error) throw thrown;
    return { error: errorIn(thrown.error) ?? thrown.error };
  });
  return { kind: "answered", status, headers, text: "", json };
}
