// The state that `demur state` and `demur dismiss` work on, which need not be under the branch's name yet.
import { resolve } from "node:path";
import { DemurError } from "@demur/engine";
import { mendable } from "../output/failure.js";
import { withRepository } from "../repository.js";
import type { Session } from "../session.js";
import { lastReviewIn, readState, type StoredState } from "./file.js";
import { rememberedPlace, type StateFlags } from "./location.js";
import { findStart } from "./start.js";

/** The file that `--state` names, or what the next review of the branch would go on from. With `adopt`, that is its own. */
export async function lookUpState(
  { state, branch: revision }: StateFlags,
  session: Session,
  { adopt = false } = {},
): Promise<{ path: string; state: StoredState }> {
  const asStored = (path: string): { path: string; state: StoredState } => ({ path, state: readState(path) });
  if (state !== undefined) return asStored(resolve(session.directory, state));
  return withRepository(session, async (repository) => {
    const { path, branch } = await rememberedPlace(repository, revision);
    const work = { branch, tip: revision, lastReview: lastReviewIn(path) };
    const target = await repository.target({ work, include: "working-copy" }).catch(mendable);
    const start = target instanceof DemurError ? undefined : await findStart(repository, { path, branch }, target);
    if (!start || start.source === path) return asStored(path);
    return adopt ? { path, state: await start.adopt() } : { path: start.source, state: start.state };
  });
}
