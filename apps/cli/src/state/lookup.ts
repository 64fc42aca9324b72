// The state that `demur state` and `demur dismiss` work on, which need not be under the branch's name yet.
import { resolve } from "node:path";
import type { LastReview, LocalRepository } from "@demur/adapters/git";
import { DemurError } from "@demur/engine";
import { mendable } from "../output/failure.js";
import { withRepository } from "../repository.js";
import type { Session } from "../session.js";
import { noStateIn, readState } from "./file.js";
import { rememberedPlace, type StateFlags } from "./location.js";
import { lastReviewAt } from "./remembered.js";
import { findStart } from "./start.js";

/** The file that `--state` names, or the one that the branch's next review would go on from. */
export async function lookUpState({ state, branch }: StateFlags, session: Session): Promise<string> {
  if (state !== undefined) return resolve(session.directory, state);
  return withRepository(session, (repository) => basisOfBranch(repository, branch));
}

async function basisOfBranch(repository: LocalRepository, revision: string | undefined): Promise<string> {
  const place = await rememberedPlace(repository, revision);
  const lastReview = (): Promise<LastReview | undefined> => lastReviewAt(repository, place);
  const work = { branch: place.branch, tip: revision, lastReview };
  const target = await repository.target({ work, include: "working-copy" }).catch(mendable);
  if (target instanceof DemurError) return place.path;
  const { basis, state } = await findStart(repository, place, target);
  if (basis || state.damage) return basis?.path ?? place.path;
  // Until new work begins, the last review is still of interest once it is in the base.
  const reviewed = target.commits.length === 0 && readState(place.path).marker?.head;
  if (reviewed && (await repository.ancestry(reviewed, target.head)) === "ancestor") return place.path;
  throw noStateIn(place.path);
}
