import { Deadline } from "./calls/deadline.js";
import { showable } from "./change/disclosure.js";
import { learnSecrets } from "./change/learn-secrets.js";
import { readChange } from "./change/read-change.js";
import { veiledRepository } from "./change/veiled-repository.js";
import { checkSightings } from "./checks/sightings.js";
import { conclude } from "./conclusion/conclude.js";
import { readEarlier } from "./earlier.js";
import { blockingRule } from "./findings/blocking.js";
import { unaccountedFor } from "./findings/overflow.js";
import { reconcile } from "./findings/reconcile.js";
import { rulingsWithoutModel } from "./findings/rulings.js";
import { memoryOf } from "./memory.js";
import { askModels } from "./passes/ask-models.js";
import type { Ports } from "./ports.js";
import type { ReviewRequest } from "./request.js";
import type { Review } from "./result.js";
import { EnvVeil } from "./secrets/env-veil.js";
import { createScanningMasker } from "./secrets/masker.js";

/** Reviews a change and computes its verdict. It writes nothing: publishing and storing the result are the host's. */
export async function review(asked: ReviewRequest, given: Ports): Promise<Review> {
  const privatePaths = [...(asked.privatePaths ?? []), ...(asked.settings.unreadKeyFiles ?? [])];
  const request = { ...asked, privatePaths };
  const { history, models, guidelineTree } = given;
  const { settings, head } = request;
  const deadline = new Deadline(settings.limits.minutes);
  const memory = await memoryOf(await history?.(), request.subject);
  const masker = createScanningMasker(request.secrets ?? []);
  const veil = new EnvVeil(masker);
  const repository = await veiledRepository(given.repository, veil, request, memory);
  const ports: Ports = {
    ...given,
    repository,
    guidelineTree: guidelineTree && ((paths) => veil.over(guidelineTree(paths))),
  };
  const change = await readChange(request, ports, memory, veil);
  const { whole, scoped, files } = change;
  for (const patch of scoped.readable.values()) await learnSecrets(patch, { files, masker });

  const earlier = await readEarlier(request, repository, change, memory);
  const checked = await checkSightings(repository, request.mergeBase, change, { masker, veil });
  const reading = await askModels(request, ports, { ...change, masker }, { memory, earlier, checked, deadline });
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
    await learnSecrets({ path, hunks: [] }, { files, masker });
  }
  const mayShow = showable(request, repository, change);
  return conclude(request, { ...change, masker, mayShow }, { memory, earlier }, reading, [...reconciled, ...lost]);
}
