import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import {
  type ApiReply,
  type ApiRequest,
  credentialsOf,
  type Intercept,
  respond,
  startApiServer,
} from "../api-server.js";
import { serveGit, type TestRepo } from "../git/index.js";
import { NOT_FOUND } from "./exchange.js";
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
  intercept?: Intercept;
  close(): Promise<void>;
}

/** The token that acts as `login`. By default, a job's own. */
export function tokenOf(login: string = ACTIONS_BOT): string {
  return TOKEN_PREFIX + Buffer.from(login).toString("hex");
}

/** Hosts `repo` as the private repository acme/shop, whose pull request 7 is from `feature` into `main`. */
export async function startGitHub(repo: TestRepo): Promise<LoopbackGitHub> {
  const { url, close } = await startApiServer((request, response) => route(github, request, response));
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
    close,
  };
  return github;
}

async function route(github: LoopbackGitHub, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
  const { url = "", method = "" } = incoming;
  const login = loginFrom(credentialsOf(incoming));
  if (!login) return respond(response, { status: 401, body: { message: "Bad credentials" } });
  const name = [github.pull.repository, REPOSITORY].find((each) => url.includes(`/${each}`));
  if (url.startsWith(`/${name}.git/`)) return serveGit(github.pull.repo.dir, incoming, response);
  const path = url === "/api/graphql" ? "/graphql" : url.split(`/api/v3/repos/${name}`)[1];
  if (path === undefined) return respond(response, NOT_FOUND);
  if (!incoming.headers["x-github-api-version"]) {
    return respond(response, { status: 400, body: { message: "This server wants the API version named" } });
  }

  const request = { method, path, login, body: JSON.parse((await text(incoming)) || "{}") };
  github.requests.push(request);
  const proceed = async (): Promise<ApiReply> =>
    path === "/graphql"
      ? answerGraphql(github.pull, request, github.writable)
      : answerRest(github.pull, request, github.writable);
  respond(response, await (github.intercept ? github.intercept(request, proceed) : proceed()));
}

function loginFrom(credentials: string): string | undefined {
  const hex = credentials.split(TOKEN_PREFIX)[1];
  return hex && Buffer.from(hex, "hex").toString();
}
