import { DemurError } from "@demur/engine";
import { type AddressClues, numberIn, remoteUrlOf, webUrlOf } from "../forge/address.js";
import { type Host, hostFrom, PUBLIC_SERVER } from "./api/host.js";

export interface PullAddress {
  host: Host;
  /** `owner/name` */
  repository: string;
  number: number;
}

/** Reads `7`, `#7` or a pull request's URL. A bare number belongs to the repository at `originUrl`. */
export function locatePullRequest(target: string, options: AddressClues): PullAddress {
  const number = numberIn(target);
  if (number) {
    const origin = locateRepository(options);
    if (origin) return { ...origin, number };
    throw new DemurError(
      "There is no remote named origin that points at a GitHub repository, so a number alone names no pull request. Give its URL instead.",
    );
  }

  const url = webUrlOf(target);
  const [, repository, digits] = /^\/([\w.-]+\/[\w.-]+)\/pull\/([1-9]\d{0,8})(?:\/|$)/.exec(url?.pathname ?? "") ?? [];
  if (!url || !repository) {
    throw new DemurError(
      `"${target}" names no pull request. Give its number, or a URL like ${PUBLIC_SERVER}/acme/shop/pull/7.`,
    );
  }
  return { host: hostFrom(options.env, serverAt(url)), repository, number: Number(digits) };
}

/** The repository at `originUrl`, if that has the form of one on GitHub. */
export function locateRepository({ env, originUrl }: AddressClues): Omit<PullAddress, "number"> | undefined {
  const url = remoteUrlOf(originUrl);
  const path = url?.pathname.replace(/(?:\.git)?\/?$/, "");
  const repository = /^\/([\w.-]+\/[\w.-]+)$/.exec(path ?? "")?.[1];
  return url && repository ? { host: hostFrom(env, serverAt(url)), repository } : undefined;
}

/** Whether `originUrl` is known to be on a GitHub: by the name of its host, or because the environment says so. */
export function isOnGitHub(clues: AddressClues): boolean {
  const serverUrl = locateRepository(clues)?.host.serverUrl ?? "";
  return serverUrl === hostFrom(clues.env).serverUrl || /github|\.ghe\.com$/.test(serverUrl);
}

function serverAt({ protocol, hostname, origin }: URL): string {
  if (hostname === "github.com" || hostname.endsWith(".github.com")) return PUBLIC_SERVER;
  if (protocol.startsWith("http")) return origin;
  // "github-work" and "github.com-work" are the usual aliases in an SSH configuration, not hosts.
  return hostname.includes(".") && !hostname.startsWith("github.com-") ? `https://${hostname}` : PUBLIC_SERVER;
}
