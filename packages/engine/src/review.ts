import { Deadline } from "./calls/deadline.js";
import { showable } from "./change/disclosure.js";
import { learnSecrets } from "./change/learn-secrets.js";
import { checkSightings } from "./checks/sightings.js";
import { conclude } from "./conclusion/conclude.js";
import { onLinesReadBefore } from "./conclusion/read-before.js";
import { readEarlier } from "./earlier.js";
import { blockingRule } from "./findings/blocking.js";
import { unaccountedFor } from "./findings/overflow.js";
import { reconcile } from "./findings/reconcile.js";
import { rulingsWithoutModel } from "./findings/rulings.js";
import { openRun } from "./opening.js";
import { askModels } from "./passes/ask-models.js";
import type { Ports } from "./ports.js";
import type { ReviewRequest } from "./request.js";
import type { Review } from "./result.js";

/** Reviews a change and computes its verdict. It writes nothing: publishing and storing the result are the host's. */
export async function review(asked: ReviewRequest, given: Ports): Promise<Review> {
  const deadline = new Deadline(asked.settings.limits.minutes, given.signal);
  const { request, ports, memory, change } = await openRun(asked, given);
  const { repository, models } = ports;
  const { settings, head } = request;
  const { whole } = change;

  const earlier = await readEarlier(request, repository, change, memory);
  const known = earlier.tracked.map(({ finding }) => finding);
  const checked = await checkSightings(repository, request, change, known);
  const reading = await askModels(request, ports, change, { memory, earlier, checked }, deadline);
  ports.signal?.throwIfAborted();

  const { tracked, sightings } = reading;
  const hasModel = models.kind === "ready" || request.refresh !== undefined;
  const rulings = new Map([...rulingsWithoutModel(tracked, change, hasModel), ...reading.rulings]);
  const blocks = blockingRule(settings);
  const reconciled = reconcile({
    earlier: tracked,
    sightings,
    rulings,
    blocks,
    hasLeft: earlier.hasLeft,
    commits: request,
  });
  const path = [...whole.readable.keys()][0] ?? whole.patches[0]?.path ?? "";
  const lost = unaccountedFor(reconciled, memory, { blocks, path, head });

  // The result quotes each finding's lines, which may be in a file that this run had no other reason to read.
  for (const path of new Set(reconciled.map(({ stored }) => stored.path))) {
    await learnSecrets({ path, hunks: [] }, change);
  }
  const mayShow = showable(request, repository, change);
  const advice = reconciled.filter(({ status, stored }) => status === "new" && !blocks(stored));
  const afterthoughts = await onLinesReadBefore(advice, memory, change, { repository, diffs: earlier.diffs });
  return conclude(request, { ...change, mayShow }, { memory, earlier, afterthoughts }, reading, [
    ...reconciled,
    ...lost,
  ]);
}
