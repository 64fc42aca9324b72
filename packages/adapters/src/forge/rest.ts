// A host's JSON API, for hosts that have no client library worth its weight.
import { DemurError } from "@demur/engine";
import * as z from "zod";
import type { Environment } from "../environment.js";
import { proxyAwareFetch } from "../http/fetch.js";
import { createPatience, type Patience, TIMEOUT_MS } from "./patience.js";
import { type Advice, type Cause, RequestFailure } from "./request-failure.js";

export interface RestAccess {
  token: string;
  /** Proxy settings, and whatever git and the model providers read. */
  env: Environment;
  signal?: AbortSignal;
}

export interface RestApi {
  /** The host's, for messages. */
  name: string;
  url: string;
  advice: Advice;
}

export interface RestCall<T> {
  /** A method and a path beneath the API: "GET /user". */
  route: `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} ${string}`;
  /** What it is for. Follows "Could not": "read acme/shop#7". */
  to: string;
  body?: object;
  reply: z.ZodType<T>;
}

export interface RestClient extends Patience {
  /** For requests that do no harm when they arrive twice: passing faults and rate limits are waited out. */
  call<T>(call: RestCall<T>): Promise<T>;
  callOnce<T>(call: RestCall<T>): Promise<T>;
  /** Sends once, and gives the answer's headers too. `base` stands in for the API's address. */
  send<T>(call: RestCall<T>, base?: string): Promise<[T, Headers]>;
}

const refusal = z.object({ message: z.unknown(), error: z.unknown() }).partial();
const graphqlErrors = z.object({ errors: z.tuple([z.object({ message: z.string() })], z.unknown()) });

export function restClient(api: RestApi, { token, env, signal }: RestAccess, maxWaitMs?: number): RestClient {
  const fetch = proxyAwareFetch(env);
  const patience = createPatience(signal, maxWaitMs);

  async function exchange(method: string, url: string, body?: object): Promise<[Response, unknown] | Cause> {
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    try {
      const response = await fetch(url, {
        method,
        // Unlike a host's own, this header is dropped when a redirect leads to another host.
        headers: { authorization: `Bearer ${token}`, "content-type": "application/json", "user-agent": "demur" },
        body: body && JSON.stringify(body),
        // A redirected POST would go on as a GET, and seem to have worked.
        redirect: method === "GET" ? "follow" : "manual",
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      });
      return [response, await response.json().catch(() => signal?.throwIfAborted())];
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof DemurError) throw error;
      const { message, cause } = error as Error & { cause?: Error };
      return { kind: "unclear", detail: timeout.aborted ? "no answer in time" : cause?.message || message };
    }
  }

  async function send<T>({ route, to, body, reply }: RestCall<T>, base = api.url): Promise<[T, Headers]> {
    const fail = (cause: Cause): Error =>
      new RequestFailure(to, { ...cause, detail: cause.detail.replaceAll(token, "***") }, api.name, api.advice);
    const [method = "", path] = route.split(" ");
    const answer = await exchange(method, base + path, body);
    if ("kind" in answer) throw fail(answer);
    const [response, data] = answer;
    if (!response.ok) throw fail(causeOf(response, data));
    // GraphQL sends what it has along with its errors, and a field that failed reads as null.
    const error = graphqlErrors.safeParse(data).data?.errors[0];
    if (error) throw fail({ kind: "unclear", detail: error.message.slice(0, 400) });
    const parsed = reply.safeParse(data);
    if (!parsed.success) throw fail({ kind: "unclear", detail: "the answer was not in the expected form" });
    return [parsed.data, response.headers];
  }

  const callOnce = async <T>(call: RestCall<T>): Promise<T> => (await send(call))[0];
  return { ...patience, send, callOnce, call: (call) => patience.persist(() => callOnce(call)) };
}

function causeOf({ status, headers }: Response, data: unknown): Cause {
  const { message, error } = refusal.safeParse(data).data ?? {};
  const reason = message || error || "no reason given";
  const detail = (typeof reason === "string" ? reason.replace(`${status} `, "") : JSON.stringify(reason)).slice(0, 400);
  const askedMs = Number(headers.get("retry-after") ?? Number.NaN) * 1000;
  if (status === 429) return { kind: "rate-limited", status, detail, waitMs: askedMs >= 0 ? askedMs : 60_000 };
  if (status === 401) return { kind: "unauthorized", status, detail };
  if (status === 403) return { kind: "forbidden", status, detail };
  if (status === 404) return { kind: "not-found", status, detail };
  return { kind: status < 500 && status !== 408 ? "invalid" : "unclear", status, detail };
}
