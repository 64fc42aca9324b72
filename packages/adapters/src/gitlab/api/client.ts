import { DemurError } from "@demur/engine";
import * as z from "zod";
import type { Environment } from "../../environment.js";
import { createPatience, type Patience, TIMEOUT_MS } from "../../forge/patience.js";
import type { Cause } from "../../forge/request-failure.js";
import { proxyAwareFetch } from "../../http/fetch.js";
import type { Server } from "../address.js";
import { causeOf, failureTo } from "./failure.js";

/** A server, and the means to reach it. */
export interface GitLabAccess {
  server: Server;
  token: string;
  /** Proxy settings, and whatever git and the model providers read. */
  env: Environment;
  signal?: AbortSignal;
}

interface Asking<T> {
  /** What it is for. Follows "Could not": "read acme/shop!7". */
  to: string;
  reply: z.ZodType<T>;
}

export interface GitLabCall<T> extends Asking<T> {
  /** A method and a path beneath the API: "GET /user". */
  route: `${"GET" | "POST" | "PUT"} ${string}`;
  body?: object;
}

export interface GitLabClient extends Pick<Patience, "waitOut"> {
  /** For requests that do no harm when they arrive twice: passing faults and rate limits are waited out. */
  call<T>(call: GitLabCall<T>): Promise<T>;
  callOnce<T>(call: GitLabCall<T>): Promise<T>;
  /** Every page of a list. `reply` is the form of one entry. */
  list<T>(call: GitLabCall<T>): Promise<T[]>;
  pages<T>(call: GitLabCall<T>): AsyncIterable<T[]>;
  query<T>(query: Asking<T> & { text: string; variables: object }): Promise<T>;
}

const PAGE_SIZE = 100;
const graphqlErrors = z.object({ errors: z.tuple([z.object({ message: z.string() })], z.unknown()) });

export function createClient({ server, token, env, signal }: GitLabAccess, maxWaitMs?: number): GitLabClient {
  const fetch = proxyAwareFetch(env);
  const { waitOut, persist } = createPatience(signal, maxWaitMs);

  async function exchange(
    method: string,
    url: string,
    body?: object,
  ): Promise<{ response: Response; data: unknown } | Cause> {
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    try {
      const response = await fetch(url, {
        method,
        // Unlike PRIVATE-TOKEN, this header is dropped when a redirect leads to another host.
        headers: { authorization: `Bearer ${token}`, "content-type": "application/json", "user-agent": "demur" },
        body: body && JSON.stringify(body),
        // A redirected POST would go on as a GET, and seem to have worked.
        redirect: method === "GET" ? "follow" : "manual",
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      });
      return { response, data: await response.json().catch(() => signal?.throwIfAborted()) };
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof DemurError) throw error;
      const { message, cause } = error as Error & { cause?: Error };
      return { kind: "unclear", detail: timeout.aborted ? "no answer in time" : cause?.message || message };
    }
  }

  async function send<T>(method: string, url: string, call: Asking<T> & { body?: object }): Promise<[T, Headers]> {
    const fail = (cause: Cause): Error =>
      failureTo(call.to, { ...cause, detail: cause.detail.replaceAll(token, "***") });
    const answer = await exchange(method, url, call.body);
    if ("kind" in answer) throw fail(answer);
    const { response, data } = answer;
    if (!response.ok) throw fail(causeOf(response, data));
    // GraphQL sends what it has along with its errors, and a field that failed reads as null: "never edited".
    const error = graphqlErrors.safeParse(data).data?.errors[0];
    if (error) throw fail({ kind: "unclear", detail: error.message.slice(0, 400) });
    const parsed = call.reply.safeParse(data);
    if (!parsed.success) throw fail({ kind: "unclear", detail: "the answer was not in the expected form" });
    return [parsed.data, response.headers];
  }

  function sendRest<T>(call: GitLabCall<T>): Promise<[T, Headers]> {
    const [method = "", path] = call.route.split(" ");
    return send(method, `${server.apiUrl}${path}`, call);
  }

  async function* pages<T>(call: GitLabCall<T>): AsyncGenerator<T[]> {
    for (let page = 1; ; page++) {
      const route = `${call.route}${call.route.includes("?") ? "&" : "?"}per_page=${PAGE_SIZE}&page=${page}` as const;
      const [some, headers] = await persist(() => sendRest({ ...call, route, reply: call.reply.array() }));
      yield some;
      if (!hasNextPage(headers, some.length)) return;
    }
  }

  async function list<T>(call: GitLabCall<T>): Promise<T[]> {
    const entries: T[] = [];
    for await (const some of pages(call)) entries.push(...some);
    return entries;
  }

  const callOnce = async <T>(call: GitLabCall<T>): Promise<T> => (await sendRest(call))[0];
  return {
    call: (call) => persist(() => callOnce(call)),
    callOnce,
    list,
    pages,
    async query({ to, text, variables, reply }) {
      const call = { to, body: { query: text, variables }, reply: z.object({ data: reply }) };
      return (await persist(() => send("POST", server.graphqlUrl, call)))[0].data;
    },
    waitOut,
  };
}

/** What the token may not read is dropped after paging, so a page's length counts only where a proxy took the headers. */
function hasNextPage(headers: Headers, length: number): boolean {
  const [next, link] = [headers.get("x-next-page"), headers.get("link")];
  return next === null && link === null ? length === PAGE_SIZE : Boolean(next || link?.includes('rel="next"'));
}
