import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DemurError } from "@demur/engine";
import type { Environment } from "../../environment.js";
import { isPassingFault } from "../process/fetch.js";
import type { Git, GitFailure } from "../process/git.js";

/** How git reaches one server. */
export interface GitServer {
  /** Has `git` know the server as `origin`, and its token. */
  reach(git: Git): Git;
  explain(failure: GitFailure, wanted: string): DemurError;
}

export interface RemoteOptions {
  url: string;
  /** Reaches git through its environment only: never an argument, a file or a message. */
  token: string;
  /** The name that goes with the token, for a server that cares. */
  user?: string;
  /** What to tell someone whose token the server refuses. */
  tokenAdvice?: string;
  env: Environment;
}

const TOKEN_ADVICE = "Check that the token may read the repository.";

export async function describeRemote(
  { url, token, user = "x-access-token", tokenAdvice = TOKEN_ADVICE, env }: RemoteOptions,
  dir: string,
): Promise<GitServer> {
  const credentials = Buffer.from(`${user}:${token}`).toString("base64");
  const origin = URL.canParse(url) ? new URL(url).origin : "null";
  const authorized = token !== "" && origin !== "null";
  const mask = (text: string): string =>
    (token ? text.replaceAll(credentials, "***").replaceAll(token, "***") : text).replace(/\/\/[^/@\s]*@/g, "//");
  const settings = {
    "remote.origin.url": url,
    "protocol.version": "2",
    ...(authorized && { [`http.${origin}/.extraHeader`]: `Authorization: Basic ${credentials}` }),
  };
  // Git reads only the lower-case name of this one proxy variable.
  const network = { http_proxy: env.http_proxy ?? env.HTTP_PROXY, ...(await trustedCertificates(env, dir)) };
  return {
    reach: (git: Git): Git => git.with(network).using(settings),
    explain: (failure: GitFailure, wanted: string): DemurError =>
      new DemurError(
        mask(
          `Fetching ${wanted} from ${url} failed, so nothing was reviewed: ${failure.reason}\n${adviceFor(failure) ?? tokenAdvice}`,
        ),
      ),
  };
}

/** Git's setting replaces the usual authorities where Node's adds to them, so git gets one file with both. */
async function trustedCertificates(env: Environment, dir: string): Promise<Environment> {
  if (!env.NODE_EXTRA_CA_CERTS) return {};
  const files = [env.NODE_EXTRA_CA_CERTS, env.GIT_SSL_CAINFO ?? env.SSL_CERT_FILE ?? []].flat();
  const extra = await Promise.all(files.map((file) => readFile(file, "utf8").catch(() => "")));
  const { rootCertificates } = await import("node:tls");
  const bundle = join(dir, "authorities.pem");
  await writeFile(bundle, [...rootCertificates, ...extra, ""].join("\n"));
  return { GIT_SSL_CAINFO: bundle };
}

function adviceFor(failure: GitFailure): string | undefined {
  if (/certificate/i.test(failure.reason))
    return "If the server has a private authority, name its file in NODE_EXTRA_CA_CERTS.";
  if (isPassingFault(failure)) return "Check the network and any proxy, then run again.";
  if (/couldn't find remote ref|not our ref/.test(failure.reason))
    return "Check that the change and its base branch still exist.";
  return undefined;
}
