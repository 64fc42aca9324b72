import { DemurError } from "@demur/engine";
import type { Environment } from "../environment.js";
import { type AddressClues, numberIn, remoteUrlOf, urlIn, webUrlOf } from "../forge/address.js";

export interface RepositoryAddress {
  /** With the path prefix that a server may have, and no slash at its end. */
  serverUrl: string;
  /** `owner/name` */
  repository: string;
}

export interface GiteaPullAddress extends RepositoryAddress {
  number: number;
}

const PULL_PATH = /^(.*)\/([\w.-]+\/[\w.-]+)\/pulls\/([1-9]\d{0,8})(?:\/|$)/;
const REPOSITORY_PATH = /^(.*)\/([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/;

/** Whether this is a job on a runner of Gitea or Forgejo. */
export function isGiteaRunner(env: Environment): boolean {
  return env.GITEA_ACTIONS === "true" || env.FORGEJO_ACTIONS === "true";
}

/** Whether `originUrl` is known to be on a Gitea or a Forgejo: by the name of its host, or from the environment. */
export function isOnGitea({ env, originUrl }: AddressClues): boolean {
  const [origin, named] = [remoteUrlOf(originUrl), namedServer(env)];
  if (isGiteaRunner(env)) return true;
  if (!named) return /gitea|forgejo|codeberg/i.test(origin?.hostname ?? "");
  const part = origin?.protocol.startsWith("http") ? "host" : "hostname";
  return origin?.[part] === new URL(named)[part];
}

/** Reads `7`, `#7` or a pull request's URL. A bare number belongs to the repository at `originUrl`. */
export function locatePullRequest(target: string, clues: AddressClues): GiteaPullAddress {
  const number = numberIn(target);
  const origin = locateRepository(clues);
  if (number && origin) return { ...origin, number };
  const url = webUrlOf(target);
  const [, prefix, repository, digits] = PULL_PATH.exec(url?.pathname ?? "") ?? [];
  if (!url || !repository) {
    const why = number ? "There is no remote named origin on a server, so a number alone" : `"${target}"`;
    throw new DemurError(`${why} names no pull request.\nGive a URL like https://HOST/acme/shop/pulls/7.`);
  }
  // Anyone can send a link. A server that nothing else vouches for is not sent the token.
  const serverUrl = url.origin + prefix;
  const known = namedServer(clues.env) ?? origin?.serverUrl;
  if (serverUrl !== known) {
    throw new DemurError(
      `${serverUrl} is ${known ? `not ${known}` : "known only from that URL"}, so GITEA_TOKEN was not sent there.\n` +
        `If it is your Gitea or Forgejo, set GITEA_SERVER_URL=${serverUrl}`,
    );
  }
  return { serverUrl, repository, number: Number(digits) };
}

/** The job's repository, or else the one at `originUrl`. */
export function locateRepository({ env, originUrl }: AddressClues): RepositoryAddress | undefined {
  const [origin, named] = [remoteUrlOf(originUrl), namedServer(env)];
  if (named && isGiteaRunner(env) && env.GITHUB_REPOSITORY)
    return { serverUrl: named, repository: env.GITHUB_REPOSITORY };
  const [, prefix, repository] = REPOSITORY_PATH.exec(origin?.pathname ?? "") ?? [];
  if (!origin || !repository) return undefined;
  const own = origin.protocol.startsWith("http") ? origin.origin + prefix : `https://${origin.hostname}`;
  return { serverUrl: named ?? own, repository };
}

/** Their runners keep the names of variables that workflows know. */
function namedServer(env: Environment): string | undefined {
  return urlIn(env, "GITEA_SERVER_URL") ?? (isGiteaRunner(env) ? urlIn(env, "GITHUB_SERVER_URL") : undefined);
}
