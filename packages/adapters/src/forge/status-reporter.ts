import { randomUUID } from "node:crypto";
import { precedenceOf } from "@demur/engine";
import { asForgeFailure, type CommitStatus, type Forge, type StatusBoard } from "./forge.js";
import type { SessionOptions } from "./session.js";
import { stateOn } from "./state.js";

/** A cancelled job is killed ten seconds after the first signal. */
const PARTING_MS = 5000;

/** Two runs that keep putting each other's status back have to stop somewhere. */
const MAX_RESTORINGS = 3;

type StatusEntry = Pick<CommitStatus, "state" | "url">;
type Rival = Omit<CommitStatus, "sha"> & { isOlder: boolean };

export interface StatusReporter {
  /** Marks the start of this run among the commit's statuses, with `pending`. A refusal will be reported at the end. */
  begin(sha: string): Promise<void>;
  /** The same, but by looking only: what the commit shows stays, even if the run dies. */
  watch(sha: string): Promise<void>;
  /**
   * Sets the result, unless that would undo a better informed run's. Returns whether it did, and throws when the host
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

interface Reporting {
  /** The commit to fail if the run ends before it learns of any other. */
  expectedHead?: string;
  /** The page of this run, where that ends in `/runs/NUMBER`. A later run has a higher number. */
  runUrl?: string;
}

export function statusReporter(board: StatusBoard, { expectedHead, runUrl }: Reporting = {}): StatusReporter {
  // The fragment tells this job's statuses from those of another job or attempt of the same run.
  const url = `${runUrl || board.url}#${randomUUID().slice(0, 8)}`;
  let current = expectedHead;
  /** The newest status as this run began. Null when there was none, and undefined while that is not known. */
  let start: StatusEntry | null | undefined;

  async function watch(sha: string): Promise<void> {
    start = await board.list(sha).then(([newest]) => newest ?? null, onlyIfUnexpected);
  }

  /** The statuses that other runs have set since this one began, newest first, and what the commit shows. */
  async function look({ sha, state }: Omit<CommitStatus, "url">): Promise<{ rivals: Rival[]; shown?: StatusEntry }> {
    if (start === undefined || (state !== "success" && state !== "failure")) return { rivals: [] };
    const listing = board.list(sha);
    // Only a success needs to be sure.
    const entries = state === "success" ? await listing : ((await listing.catch(onlyIfUnexpected)) ?? []);
    const at = start
      ? entries.findIndex((each) => each.url === start?.url && each.state === start?.state)
      : entries.length;
    const [since, before] = [entries.slice(0, Math.max(at, 0)), entries.slice(at)];
    const rivals = since
      .filter((each) => each.url !== url)
      .map((each) => ({ ...each, isOlder: beganEarlier(each, since, before, url) }));
    return { rivals, shown: entries[0] };
  }

  /** Sets again what `status` was written over. Its run may be finishing meanwhile, so the result is looked at too. */
  async function giveWay(status: Omit<CommitStatus, "url">, seen: Awaited<ReturnType<typeof look>>): Promise<void> {
    for (let [count, { rivals, shown }] = [0, seen]; count < MAX_RESTORINGS; count++) {
      const rival = rivals.find(({ state }) => state !== status.state);
      const last = rivals.find((each) => each.url === rival?.url && each.state !== "pending") ?? rival;
      if (!last || last.state === shown?.state) return;
      await board.set({ ...last, sha: status.sha });
      ({ rivals, shown } = await look(status));
    }
  }

  return {
    async begin(sha): Promise<void> {
      current = sha;
      try {
        await board.set({ sha, state: "pending", description: "Reviewing", url });
        start = { state: "pending", url };
      } catch (error) {
        onlyIfUnexpected(error);
        await watch(sha);
      }
    },
    watch,
    async finish(status, isClear): Promise<boolean> {
      let wanted = true;
      let weighed = 0;
      async function prevails(rivals: readonly Rival[]): Promise<boolean> {
        const precedence = precedenceOf(status.state, rivals);
        weighed = rivals.length;
        wanted =
          precedence === "if-current" ? (await isClear()) === (status.state === "success") : precedence === "set";
        return wanted;
      }
      const isWanted = async (): Promise<boolean> => prevails((await look(status)).rivals);
      const wasInTurn = (await board.set({ ...status, url }, { isWanted })) === true;
      // Looking and setting are two requests, and another run's result can land between them.
      const after = wanted && !wasInTurn ? await look(status) : undefined;
      if (after && after.rivals.length > weighed && !(await prevails(after.rivals))) await giveWay(status, after);
      current = undefined;
      return wanted;
    },
    async abandon(description): Promise<void> {
      if (!current) return;
      const signal = AbortSignal.timeout(PARTING_MS);
      // The job fails either way, and the first failure is the one worth reporting.
      await board.set({ sha: current, state: "error", description, url }, { signal }).catch(() => {});
    },
  };
}

/** Sets the result of a run on the pull request of `forge`, with the options of that run. */
export function finishStatus(
  reporter: StatusReporter,
  status: Omit<CommitStatus, "url">,
  forge: Forge,
  options: SessionOptions,
): Promise<boolean> {
  return reporter.finish(status, async () => {
    const now = await stateOn(forge, options);
    return now.head === status.sha && now.standing === "clear";
  });
}

/** A job shows its start by its first status. One that answers a reply sets none, but has its run's number. */
function beganEarlier(
  { url }: StatusEntry,
  since: readonly StatusEntry[],
  before: readonly StatusEntry[],
  ownUrl: string,
): boolean {
  if (url === undefined) return false;
  if (before.some((each) => each.url === url)) return true;
  if (since.some((each) => each.url === url && each.state === "pending")) return false;
  const runOf = (address: string): number => Number(/\/runs\/(\d+)/.exec(address)?.[1]);
  return runOf(url) < runOf(ownUrl);
}

function onlyIfUnexpected(error: unknown): undefined {
  asForgeFailure(error);
}
