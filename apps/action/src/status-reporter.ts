import { randomUUID } from "node:crypto";
import { type CommitStatus, type GitHubAccess, listCommitStatuses, setCommitStatus } from "@demur/adapters/github";
import { DemurError, precedenceOf } from "@demur/engine";

/** A cancelled job is killed ten seconds after the first signal. */
const PARTING_MS = 5000;

type StatusEntry = Pick<CommitStatus, "state" | "url">;

export interface StatusReporter {
  /** Marks the start of this run among the commit's statuses, with `pending`. A refusal will be reported at the end. */
  begin(sha: string): Promise<void>;
  /** The same, but by looking only: what the commit shows stays, even if the run dies. */
  watch(sha: string): Promise<void>;
  /**
   * Sets the result, unless that would undo a better informed run's. Returns whether it did, and throws when GitHub
   * refuses. `isClear` reads whether the pull request may merge now.
   */
  finish(status: Omit<CommitStatus, "url">, isClear: () => Promise<boolean>): Promise<boolean>;
  /** Marks the commit that this run began on as failed. Never throws, and works after the run was cancelled. */
  abandon(description: string): Promise<void>;
}

export const NO_STATUS: StatusReporter = {
  begin: async () => {},
  watch: async () => {},
  finish: async () => true,
  abandon: async () => {},
};

/** `expectedHead` is the commit to fail if the run ends before it learns of any other. */
export function statusReporter(access: GitHubAccess, expectedHead?: string): StatusReporter {
  const { GITHUB_RUN_ID: run } = access.env;
  // The fragment tells this job's statuses from those of another job or attempt of the same run.
  const url = `${access.host.serverUrl}/${access.repository}/actions${run ? `/runs/${run}` : ""}#${randomUUID().slice(0, 8)}`;
  let current = expectedHead;
  /** The newest status as this run began. Null when there was none, and undefined while that is not known. */
  let start: StatusEntry | null | undefined;

  async function watch(sha: string): Promise<void> {
    start = await listCommitStatuses(access, sha).then(([newest]) => newest ?? null, onlyIfUnexpected);
  }

  async function isWanted(
    { sha, state }: Omit<CommitStatus, "url">,
    isClear: () => Promise<boolean>,
  ): Promise<boolean> {
    if (start === undefined || (state !== "success" && state !== "failure")) return true;
    const listing = listCommitStatuses(access, sha);
    // Only a success needs to be sure.
    const entries = state === "success" ? await listing : ((await listing.catch(onlyIfUnexpected)) ?? []);
    const at = start
      ? entries.findIndex((each) => each.url === start?.url && each.state === start?.state)
      : entries.length;
    const [since, before] = [entries.slice(0, Math.max(at, 0)), entries.slice(at)];
    const interposed = since
      .filter((each) => each.url !== url)
      .map((each) => ({ state: each.state, isOlder: beganEarlier(each, since, before, run) }));
    const precedence = precedenceOf(state, interposed);
    return precedence === "if-current" ? (await isClear()) === (state === "success") : precedence === "set";
  }

  return {
    async begin(sha): Promise<void> {
      current = sha;
      try {
        await setCommitStatus(access, { sha, state: "pending", description: "Reviewing", url });
        start = { state: "pending", url };
      } catch (error) {
        onlyIfUnexpected(error);
        await watch(sha);
      }
    },
    watch,
    async finish(status, isClear): Promise<boolean> {
      let wanted = true;
      await setCommitStatus(access, { ...status, url }, async () => {
        wanted = await isWanted(status, isClear);
        return wanted;
      });
      current = undefined;
      return wanted;
    },
    async abandon(description): Promise<void> {
      if (!current) return;
      const parting = { ...access, signal: AbortSignal.timeout(PARTING_MS) };
      // The job fails either way, and the first failure is the one worth reporting.
      await setCommitStatus(parting, { sha: current, state: "error", description, url }).catch(() => {});
    },
  };
}

/** A job shows its start by its first status. One that answers a reply sets none, but has its run's number. */
function beganEarlier(
  { url }: StatusEntry,
  since: readonly StatusEntry[],
  before: readonly StatusEntry[],
  run: string | undefined,
): boolean {
  if (url === undefined) return false;
  if (before.some((each) => each.url === url)) return true;
  if (since.some((each) => each.url === url && each.state === "pending")) return false;
  return Number(/\/runs\/(\d+)/.exec(url)?.[1]) < Number(run);
}

export function onlyIfUnexpected(error: unknown): undefined {
  if (!(error instanceof DemurError)) throw error;
}
