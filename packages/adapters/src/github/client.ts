import { setTimeout as sleep } from "node:timers/promises";
import { DemurError } from "@demur/engine";
import { Octokit } from "@octokit/core";
import * as z from "zod";
import type { Environment } from "../environment.js";
import { proxyAwareFetch } from "../http/fetch.js";
import { type Answer, asFailure, type Cause, causeOf, GitHubFailure, type Purpose } from "./failure.js";
import type { Host } from "./host.js";

/** A repository, and the means to reach it. */
export interface Access {
  host: Host;
  /** `owner/name` */
  repository: string;
  token: string;
  /** Proxy settings, and whatever git and the model providers read. */
  env: Environment;
  signal?: AbortSignal;
}

export interface Call<T> extends Purpose {
  /** A method and a path beneath the repository: "GET /pulls/7". */
  route: `${"GET" | "POST" | "PUT"} /${string}`;
  body?: object;
  reply: z.ZodType<T>;
}

export interface Query<T> extends Purpose {
  /** May use `$owner` and `$name`, which are filled in. */
  text: string;
  variables: Record<string, unknown>;
  reply: z.ZodType<T>;
}

export interface Client {
  /** For requests that do no harm when they arrive twice: passing faults and rate limits are waited out. */
  call<T>(call: Call<T>): Promise<T>;
  callOnce<T>(call: Call<T>): Promise<T>;
  query<T>(query: Query<T>): Promise<T>;
  /** Waits until it makes sense to send the same request again. False if it never will. Attempts count from 1. */
  waitOut(failure: GitHubFailure, attempt: number, firstPauseMs?: number): Promise<boolean>;
}

export const MAX_ATTEMPTS = 4;
const FIRST_PAUSE_MS = 500;
/** Over all of a client's requests. A job that sat out an hour's limit would cost more than running it again. */
const MAX_WAIT_MS = 90_000;
const TIMEOUT_MS = 30_000;

export function createClient(access: Access): Client {
  const { host, repository, token, signal } = access;
  const [owner, name] = repository.split("/");
  const octokit = new Octokit({ auth: token, userAgent: "demur" });
  const fetch = proxyAwareFetch(access.env);
  let waitedMs = 0;

  async function exchange(route: string, body: object | undefined): Promise<Answer | Cause> {
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    const request = { fetch, signal: signal ? AbortSignal.any([signal, timeout]) : timeout, log: { warn(): void {} } };
    try {
      return await octokit.request(route, { ...(body && { data: body }), request });
    } catch (error) {
      signal?.throwIfAborted();
      const { response, message, cause } = error as Error & { response?: Answer };
      if (cause instanceof DemurError) throw cause;
      return response ?? { kind: "unclear", detail: timeout.aborted ? "no answer in time" : message };
    }
  }

  async function send<T>(purpose: Purpose, route: string, body: object | undefined, reply: z.ZodType<T>): Promise<T> {
    const fail = (cause: Cause): GitHubFailure =>
      new GitHubFailure(purpose, { ...cause, detail: cause.detail.replaceAll(token, "***") });
    const answer = await exchange(route, body);
    if ("kind" in answer) throw fail(answer);
    // GraphQL sends what it has along with its errors. Part of a list of reviews is worse than none.
    if (answer.status >= 300 || withErrors.safeParse(answer.data).success) throw fail(causeOf(answer));
    const parsed = reply.safeParse(answer.data);
    if (!parsed.success) throw fail({ kind: "unclear", detail: "the answer was not in the expected form" });
    return parsed.data;
  }

  async function waitOut(failure: GitHubFailure, attempt: number, firstPauseMs = FIRST_PAUSE_MS): Promise<boolean> {
    const { kind, waitMs = firstPauseMs * 2 ** (attempt - 1) } = failure.cause;
    const mayPass = kind === "rate-limited" || kind === "unclear";
    if (!mayPass || attempt >= MAX_ATTEMPTS || waitedMs + waitMs > MAX_WAIT_MS) return false;
    waitedMs += waitMs;
    return sleep(waitMs, true, { signal });
  }

  async function persist<T>(once: () => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await once();
      } catch (error) {
        if (!(await waitOut(asFailure(error), attempt))) throw error;
      }
    }
  }

  function callOnce<T>(call: Call<T>): Promise<T> {
    const [method, path] = call.route.split(" ");
    return send(call, `${method} ${host.apiUrl}/repos/${repository}${path}`, call.body, call.reply);
  }

  async function query<T>(query: Query<T>): Promise<T> {
    const body = { query: query.text, variables: { owner, name, ...query.variables } };
    const reply = z.object({ data: query.reply });
    return (await persist(() => send(query, `POST ${host.graphqlUrl}`, body, reply))).data;
  }

  return { call: (call) => persist(() => callOnce(call)), callOnce, query, waitOut };
}

const withErrors = z.object({ errors: z.array(z.unknown()).min(1) });
