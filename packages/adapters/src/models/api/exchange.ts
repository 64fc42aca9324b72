import { failure, MAX_REPLY_BYTES, TOO_LARGE, timedOut } from "../reply.js";
import { answerOf, type ProviderAnswer } from "./answer.js";
import type { RequestBody } from "./body.js";
import { connectionFailure } from "./failures.js";
import type { Family, RequestForm } from "./family.js";
import { receive } from "./framing.js";

const MAX_REDIRECTS = 3;
/** A stream wraps each token, thinking included, in an event of a few hundred bytes. */
const STREAM_BYTES_PER_TOKEN = 1000;

/** One request, with what the SDKs lack: one deadline for headers and body, and a bound on the reply. */
export async function exchange(
  family: Family,
  body: RequestBody,
  form: RequestForm,
  cancel?: AbortSignal,
): Promise<ProviderAnswer> {
  const { baseUrl, timeoutMs, cap } = form;
  const deadline = AbortSignal.timeout(timeoutMs);
  const signal = AbortSignal.any(cancel ? [cancel, deadline] : [deadline]);
  try {
    const response = await post(family, body, form, signal);
    const location = !response.ok && response.status < 400 && response.headers.get("location");
    if (location) {
      await response.body?.cancel();
      const { origin, pathname } = new URL(location, response.url);
      const what = `${baseUrl} redirects to ${origin}${pathname}, and the key was not sent on.`;
      return { reply: failure("give-up", `${what} If you trust that address, make it the base_url.`) };
    }
    const received = await receive(response, MAX_REPLY_BYTES + cap * STREAM_BYTES_PER_TOKEN);
    if (!received) return { reply: TOO_LARGE };
    if (received.fault) signal.throwIfAborted();
    return answerOf(response, received, family, form);
  } catch (error) {
    cancel?.throwIfAborted();
    return { reply: deadline.aborted ? timedOut(baseUrl, form) : connectionFailure(error, baseUrl) };
  }
}

/**
 * The response, whatever its status. The SDKs' `create()` reads only their own provider's framing, and their errors
 * drop the causes of network faults and every body that is not shaped like their own provider's.
 */
async function post(family: Family, body: RequestBody, form: RequestForm, signal: AbortSignal): Promise<Response> {
  const { baseUrl: baseURL, query, key, headers: defaultHeaders, timeoutMs: timeout } = form;
  let sent: Promise<Response> | undefined;
  const observed: typeof fetch = async (url, init) => {
    const headers = [...new Headers(init?.headers)].filter(([name]) => name in defaultHeaders);
    sent = withinOrigin(new URL(url + query), { ...init, headers, signal }, form.fetch);
    const response = await sent;
    return response.ok ? response : new Response(null, { status: 400 });
  };
  // The SDKs insist on a key even for a server that needs none. Its header is then not sent.
  const options = { baseURL, apiKey: key?.value ?? "none", defaultHeaders, fetch: observed, timeout };
  const client = await family.client({ ...options, maxRetries: 0, logLevel: "off" });
  const request = client.post(family.path, { body, signal });
  return request.asResponse().catch((error: unknown) => sent ?? Promise.reject(error));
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
