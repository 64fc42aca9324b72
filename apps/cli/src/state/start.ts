// What a run starts from. Its own file is made to hold that first, so that the run has only one file to read and write.
import { dirname } from "node:path";
import type { LocalRepository, Target } from "@demur/adapters/git";
import { basisOf, type FormerTips, hasPassed, type Predecessor, predecessorsAmong, withBudgetFor } from "@demur/engine";
import type { Marker } from "@demur/marker";
import { keepDecoded } from "./decoded-states.js";
import { checkWritable, readState, removeState, type StoredState, writeState } from "./file.js";
import { type PullRecord, withPull } from "./from-pull.js";
import { asidePath, type StatePlace } from "./location.js";
import { withLock } from "./lock.js";
import { forgetFinished, type RememberedFile, readRemembered } from "./remembered.js";

export interface StartingState {
  state: StoredState;
  /** The file that `state` comes from. */
  source: string;
  predecessors: Predecessor[];
  notices: string[];
  /** Puts `state` into the run's own file. */
  adopt(): Promise<void>;
  /** For just before the run writes `marker` there. */
  keepWhatLeaves(marker: Marker): Promise<void>;
  /** For when it has. */
  tidy(): Promise<void>;
}

type StartTarget = Pick<Target, "head" | "mergeBase" | "commits" | "chosen">;

const SITTING_MS = 8 * 60 * 60 * 1000;
const IN_THE_BASE =
  "The last review of this branch did not pass. Its commits are in the base by now, so it no longer counts.";

/** As `findStart`, and makes the run's own file hold it. It fails now if that cannot be written, before money is spent. */
export async function takeStart(
  repository: LocalRepository,
  place: StatePlace,
  target: StartTarget,
  pull?: PullRecord,
): Promise<StartingState> {
  await checkWritable(place.path);
  return withLock(place.path, async () => {
    const start = await findStart(repository, place, target, pull);
    await start.adopt();
    return start;
  });
}

/** Writes nothing. */
export async function findStart(
  repository: LocalRepository,
  { path, branch }: StatePlace,
  target: StartTarget,
  pull?: PullRecord,
): Promise<StartingState> {
  const states = branch === undefined ? [] : await readRemembered(repository, path);
  const known = states.find(({ isOwn, isDamaged }) => isOwn && !isDamaged);
  const own: StoredState = known ? { kind: "found", marker: known.marker } : readState(path);
  const formerTips = (): Promise<FormerTips> => repository.formerTips(branch ?? "");
  const work = { ...target, isBaseNamed: !target.chosen, formerTips };
  // Nothing may stand in for a damaged file, or the loss would go unnoticed.
  const isGiven = branch === undefined || own.kind === "damaged";
  const basis = isGiven ? undefined : await basisOf(states, work, repository);
  const found = isGiven ? own.marker : basis?.marker;
  const local = found && (await withBudgetFor(found, work, repository));
  const { marker, predecessors, notices } = pull
    ? await withPull(pull, { local, mayJoin: own.kind !== "damaged" }, work, repository)
    : { marker: local, predecessors: [], notices: [] };

  const isAsStored = own.kind === "damaged" || marker === own.marker;
  const displaced = basis?.isOwn ? undefined : known;
  const hasLanded =
    displaced &&
    !displaced.beneath &&
    !hasPassed(displaced.marker) &&
    (await repository.ancestry(displaced.marker.head, work.mergeBase)) === "ancestor";
  const isHeld = ({ head }: Marker): boolean => work.commits.includes(head);
  // The work that it knows may live on under another name, or in a stash.
  const setAside = async (old: Marker): Promise<void> => {
    if (branch !== undefined && old.findings.length > 0) await writeState(asidePath(repository, branch, old.head), old);
  };
  return {
    state: isAsStored ? own : marker ? { kind: "found", marker } : { kind: "none" },
    source: basis?.path ?? path,
    predecessors: [
      ...predecessors,
      ...predecessorsAmong(
        states.filter((each) => each !== basis),
        work,
      ),
    ],
    notices: hasLanded ? [...notices, IN_THE_BASE] : notices,
    async adopt(): Promise<void> {
      if (displaced) await setAside(displaced.marker);
      if (!isAsStored) await (marker ? writeState(path, marker) : removeState(path));
    },
    async keepWhatLeaves({ findings }: Marker): Promise<void> {
      const fixed = new Set(findings.flatMap(({ state, fingerprint }) => (state === "fixed" ? fingerprint : [])));
      // Taking a commit off the branch looks like a fix.
      const mayLiveOn = marker?.findings.some(({ state, fingerprint }) => state === "open" && fixed.has(fingerprint));
      if (marker && mayLiveOn && !isHeld(marker)) await setAside(marker);
    },
    async tidy(): Promise<void> {
      if (branch === undefined) return;
      const absorbed = (state: RememberedFile): boolean => state === basis || isHeld(state.marker);
      // Looking costs a walk over every branch, so the runs of one sitting do not repeat it.
      const isSameSitting =
        basis?.isOwn && Date.now() - basis.writtenMs < SITTING_MS && marker?.mergeBase === work.mergeBase;
      await forgetFinished(repository, isSameSitting ? [] : states.filter(({ isOwn }) => !isOwn), absorbed);
      await keepDecoded(dirname(path));
    },
  };
}
