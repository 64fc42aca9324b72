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
import { JOB_TOKEN, ownerOf, tokenOf } from "./accounts.js";
import { answerGraphql } from "./graphql.js";
import { HostedMergeRequest } from "./merge-request.js";
import { answerRest, type Installation, refusal } from "./rest.js";

export interface LoopbackGitLab extends Installation {
  /** What a runner sets in every job, and the project's token. */
  env: Record<"CI_SERVER_URL" | "CI_API_V4_URL" | "GITLAB_TOKEN", string>;
  /** Every API request so far. Those of git are not among them. */
  requests: ApiRequest[];
  intercept?: Intercept;
  /** What a runner adds in a pipeline for `commit`, by default the branch's tip. */
  pipelineEnv(kind?: "detached" | "merged_result", commit?: string): Record<string, string>;
  /** Git's access is "Only SSH", so that only a job's token can fetch over HTTP. */
  onlySsh?: boolean;
  /** Ends the merge request, and opens the next from the same branch. */
  openNext(state?: "closed" | "merged"): HostedMergeRequest;
  /** Gives the project another path. Reads at the old one are redirected, and writes refused. */
  moveProject(path: string): void;
  close(): Promise<void>;
}

interface Address {
  /** A self-managed server's, such as "/gitlab". */
  prefix: string;
  project: string;
  formerProject?: string;
}

/** Hosts `repo` as a private project, whose merge request 7 is from `feature` into `main`. */
export async function startGitLab(repo: TestRepo, options: Partial<Address> = {}): Promise<LoopbackGitLab> {
  const address: Address = { prefix: "", project: "acme/shop", ...options };
  const { url, close } = await startApiServer((request, response) => route(gitlab, address, request, response));
  const serverUrl = url + address.prefix;
  const gitlab: LoopbackGitLab = {
    mergeRequest: new HostedMergeRequest(repo),
    ended: [],
    get webUrl(): string {
      return `${serverUrl}/${address.project}`;
    },
    scopes: ["api"],
    env: { CI_SERVER_URL: serverUrl, CI_API_V4_URL: `${serverUrl}/api/v4`, GITLAB_TOKEN: tokenOf() },
    requests: [],
    pipelineEnv: (kind = "detached", commit = repo.git("rev-parse", "feature")) => ({
      CI_JOB_TOKEN: JOB_TOKEN,
      CI_PROJECT_PATH: address.project,
      CI_MERGE_REQUEST_PROJECT_PATH: address.project,
      CI_MERGE_REQUEST_IID: String(gitlab.mergeRequest.iid),
      CI_MERGE_REQUEST_EVENT_TYPE: kind,
      // The temporary merge commit is on no branch, so it need not exist here.
      CI_COMMIT_SHA: kind === "detached" ? commit : "e".repeat(40),
      CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: kind === "detached" ? "" : commit,
      GITLAB_USER_LOGIN: gitlab.mergeRequest.author,
    }),
    openNext(state = "closed"): HostedMergeRequest {
      const last = gitlab.mergeRequest;
      repo.git("update-ref", "--no-deref", `refs/merge-requests/${last.iid}/head`, last.refresh().head_sha);
      gitlab.ended.push(Object.assign(last, { state }));
      gitlab.mergeRequest = new HostedMergeRequest(repo, last.iid + 1, last.accounts);
      return gitlab.mergeRequest;
    },
    moveProject: (project) => void Object.assign(address, { project, formerProject: address.project }),
    close,
  };
  return gitlab;
}

async function route(
  gitlab: LoopbackGitLab,
  { prefix, project, formerProject }: Address,
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { mergeRequest } = gitlab;
  const { method = "", url = "" } = incoming;
  const token = credentialsOf(incoming).replace(/^[^:]+:/, "");
  const login = token === JOB_TOKEN ? mergeRequest.author : ownerOf(token);
  if (!login) return respond(response, refusal(401, "Unauthorized"));
  if (url.startsWith(`${prefix}/${project}.git/`)) {
    const isRefused = gitlab.onlySsh && credentialsOf(incoming) !== `gitlab-ci-token:${JOB_TOKEN}`;
    return isRefused
      ? respond(response, refusal(403, "Forbidden"))
      : serveGit(mergeRequest.repo.dir, incoming, response);
  }
  if (!url.startsWith(`${prefix}/api/`)) return respond(response, refusal(404, "Not Found"));

  const [, id, path = ""] = /^\/api(?:\/v4)?(?:\/projects\/([^/]+))?(.*)/.exec(url.slice(prefix.length)) ?? [];
  const request = { method, path, login, body: JSON.parse((await text(incoming)) || "{}") };
  gitlab.requests.push(request);
  const proceed = async (): Promise<ApiReply> => {
    if (token === JOB_TOKEN && !/^GET \/merge_requests\/\d+$/.test(`${method} ${path}`)) {
      return refusal(401, "Unauthorized");
    }
    if (formerProject && id === encodeURIComponent(formerProject)) {
      const headers = { location: `${prefix}/api/v4/projects/${mergeRequest.projectId}${path}` };
      return method === "GET" ? { status: 301, body: {}, headers } : refusal(405, "Non GET methods are not allowed");
    }
    if (id && id !== encodeURIComponent(project) && id !== String(mergeRequest.projectId)) {
      return refusal(404, "Project Not Found");
    }
    return path === "/graphql"
      ? answerGraphql([mergeRequest, ...gitlab.ended], project, request)
      : answerRest(gitlab, request);
  };
  respond(response, await (gitlab.intercept ? gitlab.intercept(request, proceed) : proceed()));
}
