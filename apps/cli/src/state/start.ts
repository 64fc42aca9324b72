// What a run starts from. Its own file is made to hold that first, so that the run has only one file to read and write.
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { LocalRepository, Target } from "@demur/adapters/git";
import { basisOf, type FormerTips, type Predecessor, predecessorsAmong, withBudgetFor } from "@demur/engine";
import type { Marker } from "@demur/marker";
import { keepDecoded } from "./decoded-states.js";
import { readState, removeState, type StoredState, writeState } from "./file.js";
import { type PullRecord, withPull } from "./from-pull.js";
import { placeOf, type StatePlace } from "./location.js";
import { withLock } from "./lock.js";
import { forgetFinished, readRemembered } from "./remembered.js";

export interface StartingState {
  state: StoredState;
  /** The file that `state` comes from. */
  source: string;
  predecessors: Predecessor[];
  notices: string[];
  /** Puts `state` into the run's own file, and gives what that holds then. */
  adopt(): Promise<StoredState>;
  /** For when the run has saved its state. */
  tidy(): Promise<void>;
}

const SITTING_MS = 8 * 60 * 60 * 1000;

/** Writes nothing. */
export async function findStart(
  repository: LocalRepository,
  { path, branch }: StatePlace,
  target: Pick<Target, "head" | "mergeBase" | "commits">,
  pull?: PullRecord,
): Promise<StartingState> {
  const states = branch === undefined ? [] : await readRemembered(repository, path);
  const known = states.find(({ isOwn, isDamaged }) => isOwn && !isDamaged);
  const own: StoredState = known ? { kind: "found", marker: known.marker } : readState(path);
  const work = { ...target, formerTips: (): Promise<FormerTips> => repository.formerTips(branch ?? "") };
  // Nothing may stand in for a damaged file, or the loss would go unnoticed.
  const isGiven = branch === undefined || own.kind === "damaged";
  const basis = isGiven ? undefined : await basisOf(states, work, repository);
  const found = isGiven ? own.marker : basis?.marker;
  const local = found && (await withBudgetFor(found, work, repository));
  const { marker, predecessors, notices } = pull
    ? await withPull(pull, { local, mayJoin: own.kind !== "damaged" }, work, repository)
    : { marker: local, predecessors: [], notices: [] };

  const isAsStored = own.kind === "damaged" || marker === own.marker;
  const displaced = isGiven || basis?.isOwn ? undefined : own.marker;
  const others = states.filter((each) => each !== basis);
  return {
    state: isAsStored ? own : marker ? { kind: "found", marker } : { kind: "none" },
    source: basis?.path ?? path,
    predecessors: [...predecessors, ...predecessorsAmong(others, work)],
    notices,
    async adopt(): Promise<StoredState> {
      if (isAsStored) return own;
      return withLock(path, async () => {
        // Otherwise another run got there first, and has made the same choice.
        if (isDeepStrictEqual(readState(path), own)) {
          // The work that had this name may live on under another.
          const aside = displaced?.findings.length && placeOf(repository, `${branch}@${displaced.head.slice(0, 7)}`);
          if (displaced && aside) await writeState(aside.path, displaced);
          await replace(path, marker);
        }
        return readState(path);
      });
    },
    async tidy(): Promise<void> {
      if (branch === undefined) return;
      // Looking costs a walk over every branch, so the runs of one sitting do not repeat it.
      const isSameSitting = basis?.isOwn && Date.now() - basis.writtenMs < SITTING_MS;
      const candidates = isSameSitting ? [] : states.filter(({ isOwn }) => !isOwn);
      await forgetFinished(repository, candidates, basis?.path);
      await keepDecoded(dirname(path));
    },
  };
}

async function replace(path: string, marker: Marker | undefined): Promise<void> {
  await (marker ? writeState(path, marker) : removeState(path));
}
