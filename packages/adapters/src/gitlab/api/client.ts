import * as z from "zod";
import { type RestAccess, type RestCall, type RestClient, restClient } from "../../forge/rest.js";
import type { Server } from "../address.js";
import { TOKEN_ADVICE } from "../token.js";

/** A server, and the means to reach it. */
export interface GitLabAccess extends RestAccess {
  server: Server;
}

export interface GitLabClient extends RestClient {
  /** Every page of a list. `reply` is the form of one entry. */
  list<T>(call: RestCall<T>): Promise<T[]>;
  pages<T>(call: RestCall<T>): AsyncIterable<T[]>;
  query<T>(query: Pick<RestCall<T>, "to" | "reply"> & { text: string; variables: object }): Promise<T>;
}

const PAGE_SIZE = 100;
const ADVICE = {
  unauthorized: `GitLab does not accept the token. It may have expired, or be a job's token.\n${TOKEN_ADVICE}`,
  forbidden: TOKEN_ADVICE,
  "not-found":
    "Check the project and the number, and that CI_SERVER_URL includes any path prefix of the server.\n" +
    "GitLab gives the same answer when the user of GITLAB_TOKEN is not a member of the project.",
};

export function createClient(access: GitLabAccess, maxWaitMs?: number): GitLabClient {
  const { apiUrl, graphqlUrl } = access.server;
  const client = restClient({ name: "GitLab", url: apiUrl, advice: ADVICE }, access, maxWaitMs);
  const { persist, send } = client;

  async function* pages<T>(call: RestCall<T>): AsyncGenerator<T[]> {
    for (let page = 1; ; page++) {
      const route = `${call.route}${call.route.includes("?") ? "&" : "?"}per_page=${PAGE_SIZE}&page=${page}` as const;
      const [some, headers] = await persist(() => send({ ...call, route, reply: call.reply.array() }));
      yield some;
      if (!hasNextPage(headers, some.length)) return;
    }
  }

  async function list<T>(call: RestCall<T>): Promise<T[]> {
    const entries: T[] = [];
    for await (const some of pages(call)) entries.push(...some);
    return entries;
  }

  return {
    ...client,
    list,
    pages,
    async query({ to, text, variables, reply }) {
      const call = { route: "POST ", to, body: { query: text, variables }, reply: z.object({ data: reply }) } as const;
      return (await persist(() => send(call, graphqlUrl)))[0].data;
    },
  };
}

/** What the token may not read is dropped after paging, so a page's length counts only where a proxy took the headers. */
function hasNextPage(headers: Headers, length: number): boolean {
  const [next, link] = [headers.get("x-next-page"), headers.get("link")];
  return next === null && link === null ? length === PAGE_SIZE : Boolean(next || link?.includes('rel="next"'));
}
