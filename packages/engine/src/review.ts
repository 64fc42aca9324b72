import { isDeepStrictEqual } from "node:util";
import { conclude } from "./conclude.js";
import { examine } from "./examine.js";
import { joinMemories } from "./findings/join.js";
import { unaccountedFor } from "./findings/overflow.js";
import { reconcile } from "./findings/reconcile.js";
import { standingRulings } from "./findings/rulings.js";
import { checkSightings } from "./findings/sighting.js";
import { track } from "./findings/track.js";
import type { Ports } from "./ports.js";
import type { ReviewRequest } from "./request.js";
import type { Review } from "./result.js";
import { learnSecrets, readMemory, readRun } from "./run.js";

/** Reviews a change and computes its verdict. It writes nothing: publishing and storing the result are the host's. */
export async function review(request: ReviewRequest, ports: Ports): Promise<Review> {
  const run = await readRun(request, ports);
  const tracked = await track(run.memory.findings, run);
  const examination = await examine(run, tracked, await checkSightings(run));
  ports.signal?.throwIfAborted();

  // Passes take minutes, in which another run may have posted or a person resolved a thread.
  const memory = await readMemory(request, ports);
  const earlier = isDeepStrictEqual(memory, run.memory) ? tracked : await track(joinMemories(run.memory, memory), run);

  const rulings = new Map([...standingRulings(earlier, run), ...examination.rulings]);
  const reconciled = reconcile({ earlier, sightings: examination.sightings, rulings });
  const lost = unaccountedFor(reconciled, run, Math.max(run.memory.overflowedBlockers, memory.overflowedBlockers));

  // The result quotes each finding's lines, which may be in a file that this run had no other reason to read.
  for (const path of new Set(reconciled.map(({ stored }) => stored.path)))
    await learnSecrets(run.masker, { path, hunks: [] }, run.files);
  return conclude(run, memory, examination, [...reconciled, ...lost]);
}
