// The state that `demur state` and `demur dismiss` work on, which need not be under the branch's name yet.
import { resolve } from "node:path";
import type { LastReview } from "@demur/adapters/git";
import { DemurError } from "@demur/engine";
import { mendable } from "../output/failure.js";
import { withRepository } from "../repository.js";
import type { Session } from "../session.js";
import { readState, type StoredState } from "./file.js";
import { rememberedPlace, type StateFlags } from "./location.js";
import { lastReviewAt } from "./remembered.js";
import { findStart } from "./start.js";

interface FoundFile {
  path: string;
  state: StoredState;
}

/** The file that `--state` names, or the one that the branch's next review would go on from. */
export async function lookUpState({ state, branch: revision }: StateFlags, session: Session): Promise<FoundFile> {
  const asStored = (path: string): FoundFile => ({ path, state: readState(path) });
  if (state !== undefined) return asStored(resolve(session.directory, state));
  return withRepository(session, async (repository): Promise<FoundFile> => {
    const place = await rememberedPlace(repository, revision);
    const lastReview = (): Promise<LastReview | undefined> => lastReviewAt(repository, place);
    const work = { branch: place.branch, tip: revision, lastReview };
    const target = await repository.target({ work, include: "working-copy" }).catch(mendable);
    if (target instanceof DemurError) return asStored(place.path);
    const start = await findStart(repository, place, target);
    if (start.state.kind !== "none") return asStored(start.basis?.path ?? place.path);
    // Until new work begins, the last review is still of interest once it is in the base.
    const last = asStored(place.path);
    const reviewed = target.commits.length === 0 && last.state.marker?.head;
    const isLast = reviewed && (await repository.ancestry(reviewed, target.head)) === "ancestor";
    return isLast ? last : { path: place.path, state: start.state };
  });
}
