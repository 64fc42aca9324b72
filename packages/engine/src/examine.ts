import { placeFindings } from "./findings/place.js";
import { type Ruling, reconcile } from "./findings/reconcile.js";
import { recheckRulings, refutations } from "./findings/rulings.js";
import { MODEL_SOURCE, type Sighting } from "./findings/sighting.js";
import type { Tracked } from "./findings/track.js";
import { passNotices } from "./notices.js";
import type { Outcome } from "./passes/pass.js";
import { PassRunner } from "./passes/runner.js";
import { capOf, type Plan, plan } from "./plan/plan.js";
import { planVerification } from "./plan/ruling-passes.js";
import type { Run } from "./run.js";

/** What reading the change brought to light, and what it cost. */
export interface Examination {
  sightings: Sighting[];
  rulings: Map<string, Ruling>;
  /** Why each file that is still owed a review is, by path. */
  owed: Map<string, string>;
  outcomes: Outcome<unknown>[];
  notices: string[];
}

const NO_MODEL = "No model is configured, so no model read this change: only the built-in checks did.";

/** Has the models read the change, recheck the edited findings, and try to refute the new blocking ones. */
export async function examine(run: Run, earlier: readonly Tracked[], checked: Sighting[]): Promise<Examination> {
  const { models, onProgress } = run.ports;
  const nothing: Examination = { sightings: checked, rulings: new Map(), owed: new Map(), outcomes: [], notices: [] };
  if (models.kind === "none") return { ...nothing, notices: [NO_MODEL] };
  if (models.kind === "unavailable") {
    const owed = new Map(run.scoped.readable.map(({ path }) => [path, models.reason]));
    return { ...nothing, owed, notices: owed.size > 0 ? [`No model read this change. ${models.reason}`] : [] };
  }

  const planned = await plan(run, earlier, models);
  const runner = new PassRunner(
    run,
    planned.bench,
    (capOf(run) ?? Number.POSITIVE_INFINITY) - run.memory.spend.totalUsd,
  );
  const passCount = planned.rechecks.length + planned.reviews.length;
  onProgress?.({ kind: "planned", passes: passCount });
  const [rechecks, reviews] = await Promise.all([
    Promise.all(planned.rechecks.map(async ({ pass, findings }) => ({ findings, outcome: await runner.submit(pass) }))),
    Promise.all(planned.reviews.map((pass) => runner.submit(pass))),
  ]);

  const rulings = new Map(rechecks.flatMap((hearing) => recheckRulings(hearing, run)));
  const placed = await placeFindings(reviews, run);
  const verified = await verify(run, planned, runner, earlier, [...checked, ...placed.sightings]);
  const outcomes = [...rechecks.map(({ outcome }) => outcome), ...reviews, ...verified.outcomes];

  const owed = new Map(planned.passedOver.map((path) => [path, "It was already owed."]));
  for (const { pass, failure } of reviews.toReversed()) {
    if (failure !== undefined) for (const path of pass.paths) owed.set(path, failure);
  }
  const notices = [
    ...planned.notices,
    ...planned.briefing.notices,
    ...placed.notices,
    ...passNotices(outcomes, models.triage),
  ];
  return { sightings: verified.sightings, rulings, owed, outcomes, notices };
}

async function verify(
  run: Run,
  { bench, briefing, rechecks, reviews }: Plan,
  runner: PassRunner,
  earlier: readonly Tracked[],
  sightings: Sighting[],
): Promise<Pick<Examination, "sightings" | "outcomes">> {
  const { profile, block_on } = run.request.settings;
  if (profile === "quick") return { sightings, outcomes: [] };

  const putBack = new Set(
    earlier.filter(({ lines }) => lines === "unchanged").map(({ finding }) => finding.fingerprint),
  );
  const accused = reconcile({ earlier, sightings, rulings: new Map() }).filter(
    ({ status, stored }) =>
      status === "new" &&
      stored.source === MODEL_SOURCE &&
      block_on.severities.includes(stored.severity) &&
      !putBack.has(stored.fingerprint),
  );
  const passes = await planVerification(
    accused.map(({ stored }) => stored),
    run,
    bench,
    briefing,
  );
  if (passes.length > 0)
    run.ports.onProgress?.({ kind: "planned", passes: rechecks.length + reviews.length + passes.length });
  const hearings = await Promise.all(
    passes.map(async ({ pass, findings }) => ({ findings, outcome: await runner.submit(pass) })),
  );

  const reasons = new Map(hearings.flatMap((hearing) => refutations(hearing, run)));
  const refuted = new Map(
    accused.flatMap((each) => each.sightings.map((seen) => [seen, reasons.get(each.stored.fingerprint)])),
  );
  return {
    sightings: sightings.map((sighting) => ({ ...sighting, refuted: refuted.get(sighting) })),
    outcomes: hearings.map(({ outcome }) => outcome),
  };
}
