// The folder in which `--remember` keeps a state for each branch.
import { statSync } from "node:fs";
import { dirname } from "node:path";
import type { LastReview, LocalRepository } from "@demur/adapters/git";
import { hasPassed } from "@demur/engine";
import { decodedStates, type RememberedFile } from "./decoded-states.js";
import { readState, removeState } from "./file.js";
import { asidePath, placeOf, type StatePlace } from "./location.js";

/** As long as git keeps a commit that no branch holds. */
const GRACE_MS = 30 * 24 * 60 * 60 * 1000;

/** Every usable state in the folder of `ownPath`, newest first. */
export async function readRemembered(repository: LocalRepository, ownPath: string): Promise<RememberedFile[]> {
  const states = decodedStates(dirname(ownPath));
  const beneath = await repository.commitsBeneath(states.map(({ marker }) => marker.head));
  return states.map((state) => ({ ...state, isOwn: state.path === ownPath, beneath: beneath.get(state.marker.head) }));
}

/** The review that says where work starts on a default branch that no remote has. */
export async function lastReviewAt(
  repository: LocalRepository,
  { path, branch }: StatePlace,
): Promise<LastReview | undefined> {
  // A review of a narrower range sets a blocked state aside, and must not move the start past it.
  for (const { marker, beneath, path: file } of branch === undefined ? [] : await readRemembered(repository, path)) {
    const isPending = file === asidePath(repository, branch ?? "", marker.head) && !beneath && !hasPassed(marker);
    if (isPending && (await repository.ancestry(marker.head, `refs/heads/${branch}`)) === "ancestor") {
      return { ...marker, passed: false };
    }
  }
  const { marker, damage } = readState(path);
  return marker && { ...marker, passed: !damage && hasPassed(marker) };
}

/** Removes the states of work that is merged or gone, and those of no branch that a run has just `absorbed` whole. */
export async function forgetFinished(
  repository: LocalRepository,
  states: readonly RememberedFile[],
  absorbed: (state: RememberedFile) => boolean,
): Promise<void> {
  if (states.length === 0) return;
  const { branches, merged, pending } = await repository.mergeStatusOf(states.map(({ marker }) => marker.head));
  const live = new Set(branches.map((branch) => placeOf(repository, branch).path));
  for (const state of states) {
    const { path, marker, beneath, writtenMs } = state;
    const [isMerged, isOld] = [merged.has(marker.head), Date.now() - writtenMs > GRACE_MS];
    // A finding may yet turn up in a stash, a rebased copy or a branch that is restored.
    const isGone = !pending.has(beneath ?? marker.head) && (isOld || marker.findings.length === 0);
    const isFinished = live.has(path) ? isMerged && isOld : isMerged || isGone || absorbed(state);
    // Another run may have written it since it was read.
    if (isFinished && statSync(path, { throwIfNoEntry: false })?.mtimeMs === writtenMs) await removeState(path);
  }
}
