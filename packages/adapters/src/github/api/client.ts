import { DemurError } from "@demur/engine";
import { Octokit } from "@octokit/core";
import { paginateGraphQL } from "@octokit/plugin-paginate-graphql";
import * as z from "zod";
import type { Environment } from "../../environment.js";
import { createPatience, type Patience, TIMEOUT_MS } from "../../forge/patience.js";
import type { Cause } from "../../forge/request-failure.js";
import { proxyAwareFetch } from "../../http/fetch.js";
import { causeOf, failureOf, type GitHubAnswer, type Purpose } from "./failure.js";
import type { Host } from "./host.js";
import { writePacer } from "./pace.js";

/** A repository, and the means to reach it. */
export interface GitHubAccess {
  host: Host;
  /** `owner/name` */
  repository: string;
  token: string;
  /** Proxy settings, and whatever git and the model providers read. */
  env: Environment;
  signal?: AbortSignal;
}

export interface GitHubCall<T> extends Purpose {
  /** A method and a path beneath the repository: "GET /pulls/7". */
  route: `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`;
  body?: object;
  reply: z.ZodType<T>;
}

export interface Query<T> extends Purpose {
  /** May use `$owner` and `$name`, which are filled in. */
  text: string;
  variables: Record<string, unknown>;
  reply: z.ZodType<T>;
}

export interface GitHubClient extends Pick<Patience, "waitOut" | "persistWhile"> {
  /** For requests that do no harm when they arrive twice: passing faults and rate limits are waited out. */
  call<T>(call: GitHubCall<T>): Promise<T>;
  callOnce<T>(call: GitHubCall<T>): Promise<T>;
  query<T>(query: Query<T>): Promise<T>;
  /** A GraphQL mutation that takes `$id` and does no harm when it arrives twice. */
  mutate(purpose: Purpose, text: string, id: string): Promise<void>;
  /** Follows `$cursor` to the end of the one list in the query that has a `pageInfo`, and joins its pages. */
  paginate<T extends object>(query: Query<T>): Promise<T>;
}

/** Unnamed, it would change under us when GitHub retires its default. Enterprise Server knows this one too. */
const API_VERSION = { "x-github-api-version": "2022-11-28" };

export function createClient(access: GitHubAccess, maxWaitMs?: number): GitHubClient {
  const { host, repository, token, signal } = access;
  const [owner, name] = repository.split("/");
  const octokit = new Octokit({ auth: token, userAgent: "demur" });
  const fetch = proxyAwareFetch(access.env);
  const paced = writePacer(signal);
  const { waitOut, persist, persistWhile } = createPatience(signal, maxWaitMs);

  async function exchange(route: string, body: object | undefined): Promise<GitHubAnswer | Cause> {
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    const request = { fetch, signal: signal ? AbortSignal.any([signal, timeout]) : timeout, log: { warn(): void {} } };
    try {
      return await octokit.request(route, { ...(body && { data: body }), headers: API_VERSION, request });
    } catch (error) {
      signal?.throwIfAborted();
      const { response, message, cause } = error as Error & { response?: GitHubAnswer };
      if (cause instanceof DemurError) throw cause;
      return response ?? { kind: "unclear", detail: timeout.aborted ? "no answer in time" : message };
    }
  }

  async function send<T>(purpose: Purpose, route: string, body: object | undefined, reply: z.ZodType<T>): Promise<T> {
    const fail = (cause: Cause): Error =>
      failureOf(purpose, { ...cause, detail: cause.detail.replaceAll(token, "***") });
    const answer = await exchange(route, body);
    if ("kind" in answer) throw fail(answer);
    // GraphQL sends what it has along with its errors. Part of a list of reviews is worse than none.
    if (answer.status >= 300 || withErrors.safeParse(answer.data).success) throw fail(causeOf(answer));
    const parsed = reply.safeParse(answer.data);
    if (!parsed.success) throw fail({ kind: "unclear", detail: "the answer was not in the expected form" });
    return parsed.data;
  }

  function callOnce<T>(call: GitHubCall<T>): Promise<T> {
    const [method, path] = call.route.split(" ");
    const once = (): Promise<T> =>
      send(call, `${method} ${host.apiUrl}/repos/${repository}${path}`, call.body, call.reply);
    return method === "GET" ? once() : paced(once);
  }

  async function query<T>(query: Query<T>): Promise<T> {
    const body = { query: query.text, variables: { owner, name, ...query.variables } };
    const reply = z.object({ data: query.reply });
    return (await persist(() => send(query, `POST ${host.graphqlUrl}`, body, reply))).data;
  }

  async function mutate(purpose: Purpose, text: string, id: string): Promise<void> {
    const body = { query: text, variables: { id } };
    await persist(() => paced(() => send(purpose, `POST ${host.graphqlUrl}`, body, z.unknown())));
  }

  async function paginate<T extends object>(first: Query<T>): Promise<T> {
    // The plugin asks only for `graphql`. Given ours, it has each page retried and checked by itself.
    const graphql = (_text: string, variables: Query<T>["variables"]): Promise<T> => query({ ...first, variables });
    const pages = paginateGraphQL({ graphql } as unknown as Octokit).graphql.paginate<T>(first.text, first.variables);
    return pages.catch((error: Error) => {
      if (error.name !== "MissingCursorChangeError") throw error;
      throw failureOf(first, { kind: "unclear", detail: "the next page could not be reached" });
    });
  }

  return { call: (call) => persist(() => callOnce(call)), callOnce, query, mutate, paginate, waitOut, persistWhile };
}

const withErrors = z.object({ errors: z.array(z.unknown()).min(1) });
