import { DemurError } from "@demur/engine";
import type { Environment } from "../environment.js";
import { type AddressClues, remoteUrlOf, urlIn, webUrlOf } from "../forge/address.js";
import { pipelineFrom, projectFrom } from "./pipeline.js";

/** Where one GitLab installation answers. No URL ends in a slash. */
export interface Server {
  /** With the path prefix that a self-managed server may have. */
  url: string;
  apiUrl: string;
  graphqlUrl: string;
}

export interface ProjectAddress {
  server: Server;
  /** `group/subgroup/name` */
  project: string;
}

export interface MergeRequestAddress extends ProjectAddress {
  number: number;
}

const PUBLIC_SERVER = "https://gitlab.com";
const EXAMPLE = `${PUBLIC_SERVER}/acme/shop/-/merge_requests/7`;

/** Reads `7`, `!7` or a merge request's URL. Without a target, it is the pipeline's merge request. */
export function locateMergeRequest(target: string | undefined, { env, originUrl }: AddressClues): MergeRequestAddress {
  if (target?.includes("://")) return locateUrl(target, { env, originUrl });
  const number = target === undefined ? pipelineFrom(env)?.number : Number(/^[!#]?([1-9]\d{0,8})$/.exec(target)?.[1]);
  if (number === undefined) {
    throw new DemurError(
      "No merge request was named, and this is not a merge request pipeline.\n" +
        'Give its number or URL, or give the job the rule: if: $CI_PIPELINE_SOURCE == "merge_request_event"',
    );
  }
  if (Number.isNaN(number)) throw noMergeRequest(target);
  const address = locateProject({ env, originUrl });
  if (address) return { ...address, number };
  throw new DemurError(
    "There is no remote named origin that points at a GitLab project, so a number alone names no merge request.\nGive its URL instead.",
  );
}

/** The job's project, or else the one at `originUrl`. */
export function locateProject({ env, originUrl }: AddressClues): ProjectAddress | undefined {
  const origin = remoteUrlOf(originUrl);
  const server = serverFrom(env, origin && serverAt(origin));
  const ofJob = projectFrom(env);
  if (ofJob) return { server, project: ofJob };
  if (!origin || /(^|\.)github\.com$/.test(origin.hostname)) return undefined;
  const project = projectAt(origin, server);
  return project.includes("/") ? { server, project } : undefined;
}

/** Whether `originUrl` is on a GitLab: by the name of its host, or because `CI_SERVER_URL` says so. */
export function isOnGitLab({ env, originUrl }: AddressClues): boolean {
  const host = remoteUrlOf(originUrl)?.hostname;
  return host !== undefined && (/gitlab/i.test(host) || host === new URL(serverFrom(env).url).hostname);
}

/** The project that a remote or a page belongs to. Groups nest, so only `server` can tell where its prefix ends. */
export function projectAt({ protocol, pathname }: URL, server: Server): string {
  const prefix = protocol.startsWith("http") ? new URL(`${server.url}/`).pathname : "/";
  const path = pathname.slice(pathname.startsWith(prefix) ? prefix.length : 1);
  return path.replace(/\/-\/.*|\/merge_requests\/\d+(?:\/.*)?$|(?:\.git)?\/?$/, "");
}

function locateUrl(target: string, { env, originUrl }: AddressClues): MergeRequestAddress {
  const url = webUrlOf(target);
  const number = /\/merge_requests\/([1-9]\d{0,8})(?:\/|$)/.exec(url?.pathname ?? "")?.[1];
  if (!url || !number) throw noMergeRequest(target);
  const origin = remoteUrlOf(originUrl);
  const server = serverFrom(env, origin?.hostname === url.hostname ? url.origin : undefined);
  // Anyone can send a link. A host that nothing else vouches for is not sent the token.
  if (!url.href.startsWith(`${server.url}/`)) {
    throw new DemurError(
      `${url.origin} is known only from that URL, so it was sent no token.\n` +
        `If it is your GitLab, set CI_SERVER_URL=${url.origin}, followed by the server's path prefix if it has one.`,
    );
  }
  return { server, project: projectAt(url, server), number: Number(number) };
}

function serverFrom(env: Environment, otherwise: string = PUBLIC_SERVER): Server {
  const givenApi = urlIn(env, "CI_API_V4_URL");
  const url = urlIn(env, "CI_SERVER_URL") ?? givenApi?.replace(/\/api\/v4$/, "") ?? otherwise;
  const apiUrl = givenApi ?? `${url}/api/v4`;
  return { url, apiUrl, graphqlUrl: apiUrl.replace(/(\/v4)?$/, "/graphql") };
}

function serverAt({ protocol, hostname, origin }: URL): string {
  if (protocol.startsWith("http")) return origin;
  // "gitlab-work" and "gitlab.com-work" are the usual aliases in an SSH configuration, not hosts.
  return !hostname.includes(".") || /(^|\.)gitlab\.com(-|$)/.test(hostname) ? PUBLIC_SERVER : `https://${hostname}`;
}

function noMergeRequest(target: string | undefined): DemurError {
  return new DemurError(`"${target}" names no merge request.\nGive its number, or a URL like ${EXAMPLE}.`);
}
