import { DemurError } from "@demur/engine";
import type { Endpoint } from "./endpoint.js";
import type { ClientOptions } from "./protocol.js";

export type Outcome =
  | { kind: "answered"; status: number; headers: Headers; text: string }
  | { kind: "redirected"; location: string }
  | { kind: "too-large" }
  | { kind: "timed-out" }
  | { kind: "disconnected"; error: unknown }
  /** Nothing was sent. */
  | { kind: "misconfigured"; message: string };

interface Wire {
  endpoint: Endpoint;
  fetch: typeof fetch;
  signal?: AbortSignal;
}

const MAX_REPLY_BYTES = 4 * 1024 * 1024;
const MAX_REDIRECTS = 3;

/**
 * Lets an SDK make one request, through a `fetch` that adds what the SDKs lack: one deadline for headers and body, a
 * bound on the reply, and no redirect to another origin. The outcome is what that `fetch` saw, because the SDKs'
 * errors drop the causes of network faults and every body that is not shaped like their own provider's.
 */
export async function exchange(call: (options: ClientOptions) => Promise<unknown>, wire: Wire): Promise<Outcome> {
  let outcome: Promise<Outcome> | undefined;
  const observed: typeof fetch = async (url, init) => {
    outcome = transmit(String(url), init?.body, wire);
    await outcome;
    return new Response();
  };
  const { baseUrl: baseURL, timeoutMs: timeout } = wire.endpoint;
  try {
    // The SDKs insist on a key. This one is dropped with the rest of their headers.
    await call({ baseURL, apiKey: "unused", fetch: observed, timeout, maxRetries: 0, logLevel: "off" });
  } catch (error) {
    outcome ??= Promise.resolve({ kind: "misconfigured", message: `The request could not be built: ${String(error)}` });
  }
  wire.signal?.throwIfAborted();
  return outcome ?? { kind: "misconfigured", message: "The provider's SDK sent no request." };
}

async function transmit(address: string, body: RequestInit["body"], wire: Wire): Promise<Outcome> {
  const { endpoint } = wire;
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, endpoint.timeoutMs);
  wire.signal?.addEventListener("abort", abort);
  try {
    wire.signal?.throwIfAborted();
    let url = new URL(address + endpoint.query);
    for (let redirects = 0; ; redirects++) {
      const response = await wire.fetch(url, {
        method: "POST",
        headers: endpoint.headers,
        body,
        redirect: "manual",
        signal: controller.signal,
      });
      const location = response.status >= 300 && response.status < 400 ? response.headers.get("location") : null;
      if (location === null) return await receive(response);
      await response.body?.cancel();
      const next = new URL(location, url);
      // Another origin would be handed the key and the code. Other statuses than these turn a POST into a GET.
      const safe = next.origin === url.origin && (response.status === 307 || response.status === 308);
      if (!safe || redirects === MAX_REDIRECTS) return { kind: "redirected", location: next.origin + next.pathname };
      url = next;
    }
  } catch (error) {
    if (error instanceof DemurError) return { kind: "misconfigured", message: error.message };
    return controller.signal.aborted ? { kind: "timed-out" } : { kind: "disconnected", error };
  } finally {
    clearTimeout(timer);
    wire.signal?.removeEventListener("abort", abort);
  }
}

async function receive(response: Response): Promise<Outcome> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  // These bytes are already inflated, and leaving the loop closes the connection.
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) return { kind: "too-large" };
    chunks.push(chunk);
  }
  const text = new TextDecoder().decode(Buffer.concat(chunks));
  return { kind: "answered", status: response.status, headers: response.headers, text };
}
