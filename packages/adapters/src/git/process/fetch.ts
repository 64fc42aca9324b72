import { setTimeout as sleep } from "node:timers/promises";
import { type Git, GitFailure } from "./git.js";

interface FetchRequest {
  remote: string;
  refspecs?: readonly string[];
  /** What the server is to leave out, such as "blob:none". */
  filter?: string;
  flags?: readonly string[];
  input?: string[];
}

const RETRY_DELAYS_MS = [500, 2000];
const PASSING_FAULT =
  /error: (5\d\d|429|408)|HTTP (5\d\d|429|408)|could not resolve|failed to connect|couldn't connect|connection (reset|refused|was)|timed out|too slow|empty reply|early EOF|unexpected disconnect|hung up|transfer closed|recv failure|bytes of .{0,20}(expected|received)/i;
const REFUSAL = /error: 40[134]|not our ref|unadvertised object|couldn't find remote ref/i;

/** A fetch changes nothing but what it was asked for, and gives up on a server that stalls. */
const QUIET_FLAGS = ["--quiet", "--no-tags", "--no-prune", "--no-prune-tags", "--recurse-submodules=no"];
const QUIET_SETTINGS = {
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
export async function runFetch(
  git: Git,
  { remote, refspecs = [], filter, flags = [], input }: FetchRequest,
): Promise<void> {
  const args = [...QUIET_FLAGS, ...flags, ...(filter ? [`--filter=${filter}`] : []), "--", remote, ...refspecs];
  // Declared for this command only. Git would otherwise write it down, and then fetch each missing blob by itself.
  const promisor = { [`remote.${remote}.promisor`]: "true", [`remote.${remote}.partialclonefilter`]: "blob:none" };
  for (const delay of [...RETRY_DELAYS_MS, undefined]) {
    try {
      await git.using({ ...QUIET_SETTINGS, ...(filter && promisor) }).bytes(["fetch", ...args], { input });
      return;
    } catch (error) {
      if (delay === undefined || !(error instanceof GitFailure) || !isPassingFault(error)) throw error;
      await sleep(delay, undefined, { signal: git.signal });
    }
  }
}

/** Before 2.30, git could not leave content out of one fetch without going on to fetch it piecemeal by itself. */
export async function canFilter(git: Git): Promise<boolean> {
  const [major = 0, minor = 0] = ((await git.text(["version"])).match(/\d+/g) ?? []).map(Number);
  return major > 2 || (major === 2 && minor >= 30);
}

/** Fetches blobs or trees by id, in one request. */
export function fetchObjects(git: Git, remote: string, ids: readonly string[]): Promise<void> {
  const request = {
    remote,
    filter: "blob:none",
    flags: ["--no-write-fetch-head", "--stdin"],
    input: [`${ids.join("\n")}\n`],
  };
  return runFetch(git.using({ "fetch.negotiationAlgorithm": "noop" }), request);
}
