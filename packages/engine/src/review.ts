import { isDeepStrictEqual } from "node:util";
import { Deadline } from "./calls/deadline.js";
import { showable } from "./change/disclosure.js";
import { learnSecrets, maskerFor } from "./change/learn-secrets.js";
import { readChange } from "./change/read-change.js";
import { checkSightings } from "./checks/sightings.js";
import { conclude } from "./conclusion/conclude.js";
import { blockingRule } from "./findings/blocking.js";
import { joinMemories } from "./findings/join.js";
import { unaccountedFor } from "./findings/overflow.js";
import { reconcile } from "./findings/reconcile.js";
import { standingRulings } from "./findings/rulings.js";
import { readMemory, trackEarlier } from "./memory.js";
import { askModels } from "./passes/ask-models.js";
import { peerOf, peerRulings } from "./peer.js";
import type { Ports } from "./ports.js";
import type { ReviewRequest } from "./request.js";
import type { Review } from "./result.js";

/** Reviews a change and computes its verdict. It writes nothing: publishing and storing the result are the host's. */
export async function review(request: ReviewRequest, ports: Ports): Promise<Review> {
  const { repository, history, models } = ports;
  const { settings, head } = request;
  const deadline = new Deadline(settings.limits.minutes);
  const before = await readMemory(history, request.subject);
  const change = await readChange(request, ports, before);
  const { whole, scoped, files } = change;
  const masker = await maskerFor(request, scoped.readable.values(), files);

  const tracked = await trackEarlier(before, repository, change, request);
  const checked = await checkSightings(repository, request.mergeBase, change, masker.scan);
  const reading = await askModels(
    request,
    ports,
    { ...change, masker },
    { memory: before, tracked, checked, deadline },
  );
  ports.signal?.throwIfAborted();

  // Passes take minutes, in which another run may have posted or a person resolved a thread.
  const memory = await readMemory(history, request.subject);
  const earlier = isDeepStrictEqual(memory, before)
    ? tracked
    : await trackEarlier({ ...memory, findings: joinMemories(before, memory) }, repository, change, request);
  const { base, mergeBase, baseRef = "" } = request;
  const peer = peerOf(before, memory, { head, base, mergeBase, baseRef, settings: scoped.settingsDigest });

  const own = new Map([
    ...standingRulings(earlier, change, models.kind === "ready" || request.refresh !== undefined),
    ...reading.rulings,
  ]);
  const rulings = new Map([...own, ...peerRulings(earlier, own, peer)]);
  const blocks = blockingRule(settings);
  const reconciled = reconcile({ earlier, sightings: reading.sightings, rulings, blocks, head });
  const path = [...whole.readable.keys()][0] ?? whole.patches[0]?.path ?? "";
  const lost = unaccountedFor(reconciled, [before, memory], { blocks, path, head });

  // The result quotes each finding's lines, which may be in a file that this run had no other reason to read.
  for (const path of new Set(reconciled.map(({ stored }) => stored.path))) {
    await learnSecrets({ path, hunks: [] }, { files, masker });
  }
  const mayShow = showable(request, repository, change);
  return conclude(request, { ...change, masker, mayShow }, { before, memory, peer }, reading, [...reconciled, ...lost]);
}
