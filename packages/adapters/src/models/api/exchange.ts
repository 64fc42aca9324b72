import { MAX_REPLY_BYTES } from "../reply.js";
import { answerOf, type Gather, type ProviderAnswer } from "./answer.js";
import type { RequestBody } from "./body.js";
import type { Endpoint } from "./endpoint.js";
import { receive } from "./framing.js";
import { Meter } from "./meter.js";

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

/** What both SDKs' clients offer. Their `create()` would read the answer too, and only in their own provider's framing. */
export interface SdkClient {
  post(path: string, options: { body: RequestBody; signal: AbortSignal }): { asResponse(): Promise<Response> };
}

export interface Sdk {
  path: string;
  /** Loads the SDK. */
  client(options: ClientOptions): Promise<SdkClient>;
  gather: Gather;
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

  const read = async (response: Response): Promise<ProviderAnswer> => {
    const received = await receive(meter.bound(response), () => meter.mark());
    if (received.fault) signal.throwIfAborted();
    if (meter.overflowed) throw received.fault;
    return answerOf(response, received, sdk.gather, body.stream === true);
  };

  // The SDKs' errors drop the causes of network faults, and every body that is not shaped like their own provider's.
  let failed: ExchangeOutcome | undefined;
  const observed: typeof fetch = async (url, init) => {
    try {
      const headers = [...new Headers(init?.headers)].filter(([name]) => name in defaultHeaders);
      const response = await withinOrigin(new URL(url + query), { ...init, headers }, wire.fetch);
      if (response.ok) return response;
      failed = (await redirection(response)) ?? (await read(response));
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
    return await read(await client.post(sdk.path, { body, signal }).asResponse());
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
