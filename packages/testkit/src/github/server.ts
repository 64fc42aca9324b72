import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { serveGit, type TestRepo } from "../git/index.js";
import { type ApiReply, type ApiRequest, NOT_FOUND } from "./exchange.js";
import { answerGraphql } from "./graphql.js";
import { ACTIONS_BOT, HostedPull, REPOSITORY } from "./pull.js";
import { answerRest, type Permission } from "./rest.js";

const TOKEN_PREFIX = "loopback-token-of-";

export interface LoopbackGitHub {
  pull: HostedPull;
  /** What a runner sets. The layout is GitHub Enterprise Server's. */
  env: Record<"GITHUB_SERVER_URL" | "GITHUB_API_URL" | "GITHUB_GRAPHQL_URL" | "GITHUB_REPOSITORY", string>;
  /** Every API request so far. Those of git are not among them. */
  requests: ApiRequest[];
  /** What any token may write. */
  writable: Set<Permission>;
  /** Answers in GitHub's place. The request takes effect only if `proceed` is called. */
  intercept?: (request: ApiRequest, proceed: () => Promise<ApiReply>) => ApiReply | Promise<ApiReply>;
  close(): Promise<void>;
}

/** The token that acts as `login`. By default, a job's own. */
export function tokenOf(login: string = ACTIONS_BOT): string {
  return TOKEN_PREFIX + Buffer.from(login).toString("hex");
}

/** Hosts `repo` as the private repository acme/shop, whose pull request 7 is from `feature` into `main`. */
export async function startGitHub(repo: TestRepo): Promise<LoopbackGitHub> {
  const server = createServer((request, response) => {
    route(github, request, response).catch((error) =>
      respond(response, { status: 500, body: { message: `${error}` } }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const github: LoopbackGitHub = {
    pull: new HostedPull(repo),
    env: {
      GITHUB_SERVER_URL: url,
      GITHUB_API_URL: `${url}/api/v3`,
      GITHUB_GRAPHQL_URL: `${url}/api/graphql`,
      GITHUB_REPOSITORY: REPOSITORY,
    },
    requests: [],
    writable: new Set(["pull-requests", "statuses"]),
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
  return github;
}

async function route(github: LoopbackGitHub, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
  const { url = "", method = "" } = incoming;
  const login = loginFrom(incoming.headers.authorization ?? "");
  if (!login) return respond(response, { status: 401, body: { message: "Bad credentials" } });
  if (url.startsWith(`/${REPOSITORY}.git/`)) return serveGit(github.pull.repo.dir, incoming, response);
  const path = url === "/api/graphql" ? "/graphql" : url.split(`/api/v3/repos/${REPOSITORY}`)[1];
  if (path === undefined) return respond(response, NOT_FOUND);

  const request = { method, path, login, body: JSON.parse((await text(incoming)) || "{}") };
  github.requests.push(request);
  const proceed = async (): Promise<ApiReply> =>
    path === "/graphql" ? answerGraphql(github.pull, request) : answerRest(github.pull, request, github.writable);
  respond(response, await (github.intercept ? github.intercept(request, proceed) : proceed()));
}

function loginFrom(authorization: string): string | undefined {
  const credentials = authorization.slice(authorization.indexOf(" ") + 1);
  const plain = /^basic /i.test(authorization) ? Buffer.from(credentials, "base64").toString() : credentials;
  const hex = plain.split(TOKEN_PREFIX)[1];
  return hex && Buffer.from(hex, "hex").toString();
}

function respond(response: ServerResponse, reply: ApiReply): void {
  if (reply === "hang-up") response.destroy();
  else {
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    response.end(JSON.stringify(reply.body));
  }
}
