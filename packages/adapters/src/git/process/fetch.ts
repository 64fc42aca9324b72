import { setTimeout as sleep } from "node:timers/promises";
import { type Git, GitFailure, type GitRunOptions } from "./git.js";

type GitSettings = Readonly<Record<string, string>>;

const RETRY_DELAYS_MS = [500, 2000];
const PASSING_FAULT =
  /error: (5\d\d|429|408)|HTTP (5\d\d|429|408)|could not resolve|failed to connect|couldn't connect|connection (reset|refused|was)|timed out|too slow|empty reply|early EOF|unexpected disconnect|hung up|transfer closed|recv failure|bytes of .{0,20}(expected|received)/i;
const REFUSAL = /error: 40[134]|not our ref|unadvertised object|couldn't find remote ref/i;

/** A fetch changes nothing but what it was asked for, and gives up on a server that stalls. */
const QUIET_FETCH: GitSettings = {
  "gc.auto": "0",
  "maintenance.auto": "false",
  "fetch.writeCommitGraph": "false",
  "fetch.bundleURI": "",
  "fetch.unpackLimit": "1",
  "http.lowSpeedLimit": "1",
  "http.lowSpeedTime": "120",
};

export function isPassingFault({ reason }: GitFailure): boolean {
  return PASSING_FAULT.test(reason) && !REFUSAL.test(reason);
}

/** Git or the server said no, and would again. */
export function isRefusal(error: unknown): error is GitFailure {
  return error instanceof GitFailure && !isPassingFault(error);
}

/** Runs `git fetch`, again if need be after a fault that may pass. */
export async function runFetch(git: Git, args: readonly string[], { input, settings }: GitRunOptions): Promise<void> {
  for (const delay of [...RETRY_DELAYS_MS, undefined]) {
    try {
      const flags = ["--quiet", "--no-tags", "--no-prune", "--no-prune-tags", "--recurse-submodules=no"];
      await git.bytes(["fetch", ...flags, ...args], { input, settings: { ...QUIET_FETCH, ...settings } });
      return;
    } catch (error) {
      if (delay === undefined || !(error instanceof GitFailure) || !isPassingFault(error)) throw error;
      await sleep(delay, undefined, { signal: git.signal });
    }
  }
}

/** Declared for one command only. Git would otherwise write this down, and then fetch each missing blob by itself. */
export function asPromisor(remote: string): GitSettings {
  return { [`remote.${remote}.promisor`]: "true", [`remote.${remote}.partialclonefilter`]: "blob:none" };
}

/** Before 2.30, git could not leave content out of one fetch without going on to fetch it piecemeal by itself. */
export async function canFilter(git: Git): Promise<boolean> {
  const [major = 0, minor = 0] = ((await git.text(["version"])).match(/\d+/g) ?? []).map(Number);
  return major > 2 || (major === 2 && minor >= 30);
}

/** Fetches blobs or trees by id, in one request. */
export function fetchObjects(git: Git, remote: string, ids: readonly string[], settings: GitSettings): Promise<void> {
  return runFetch(git, ["--no-write-fetch-head", "--filter=blob:none", "--stdin", "--", remote], {
    input: [`${ids.join("\n")}\n`],
    settings: { ...settings, ...asPromisor(remote), "fetch.negotiationAlgorithm": "noop" },
  });
}
