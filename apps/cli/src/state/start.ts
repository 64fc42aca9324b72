// What a run starts from. Nothing here writes.
import type { LocalRepository, Target } from "@demur/adapters/git";
import { basisOf, hasPassed, type Predecessor, predecessorsAmong, withBudgetFor } from "@demur/engine";
import type { Marker } from "@demur/marker";
import type { RememberedFile } from "./decoded-states.js";
import { readState, type StoredState } from "./file.js";
import { type PullRecord, withPull } from "./from-pull.js";
import type { StatePlace } from "./location.js";
import { readRemembered } from "./remembered.js";

export interface StartingState {
  state: StoredState;
  /** The run's own file holds `state` already. */
  isStored: boolean;
  /** The remembered state that `state` comes from. */
  basis?: RememberedFile;
  /** Every other one. */
  others: RememberedFile[];
  predecessors: Predecessor[];
  notices: string[];
}

export type ReviewedWork = Pick<Target, "head" | "mergeBase" | "commits" | "stamps" | "chosen">;

const IN_THE_BASE =
  "The last review of this branch did not pass. Its commits are in the base by now, so it no longer counts.";

export async function findStart(
  repository: LocalRepository,
  { path, branch }: StatePlace,
  target: ReviewedWork,
  pull?: PullRecord,
): Promise<StartingState> {
  const [formerTips, states = []] =
    branch === undefined
      ? []
      : await Promise.all([repository.formerTips(branch, target.stamps), readRemembered(repository, path)]);
  const known = states.find(({ isOwn, damage }) => isOwn && !damage);
  const own: StoredState = known ?? readState(path);
  const redoneAmong = (commits: readonly string[]): Promise<Set<string>> =>
    repository.stampedAmong(commits, target.stamps);
  const work = { ...target, isBaseNamed: !target.chosen, formerTips, redoneAmong };
  // Nothing may stand in for a damaged file, or the loss would go unnoticed.
  const isGiven = branch === undefined || own.damage;
  const basis = isGiven ? undefined : await basisOf(states, work, repository);
  const displaced = known === basis ? undefined : known;
  const found = isGiven ? own.marker : basis && withSpendOf(basis.marker, displaced?.marker, work);
  const local = found && (await withBudgetFor(found, work, repository));
  const { marker, predecessors, notices } = pull
    ? await withPull(pull, { local, mayJoin: !own.damage }, work, repository)
    : { marker: local, predecessors: [], notices: [] };

  const isStored = own.damage !== undefined || marker === own.marker;
  const others = states.filter((each) => each !== basis);
  return {
    state: isStored ? own : { marker },
    isStored,
    basis,
    others,
    predecessors: [...predecessors, ...predecessorsAmong(others, work)],
    notices: displaced && (await wentInUnpassed(displaced, work, repository)) ? [...notices, IN_THE_BASE] : notices,
  };
}

/** Two reviews of one piece of work share what was spent before they parted, so the larger total stands for both. */
function withSpendOf(marker: Marker, other: Marker | undefined, { commits }: ReviewedWork): Marker {
  const isDearer = other && commits.includes(other.head) && other.spend.totalUsd > marker.spend.totalUsd;
  return isDearer ? { ...marker, spend: other.spend } : marker;
}

async function wentInUnpassed(
  { marker, beneath }: RememberedFile,
  { mergeBase }: ReviewedWork,
  repository: LocalRepository,
): Promise<boolean> {
  return !beneath && !hasPassed(marker) && (await repository.ancestry(marker.head, mergeBase)) === "ancestor";
}
