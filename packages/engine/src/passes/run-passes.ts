import { outcomeNotices } from "../calls/outcome-notices.js";
import type { PassRunner } from "../calls/runner.js";
import type { MaskedFiles } from "../change/learn-secrets.js";
import type { Change } from "../change/read-change.js";
import { blockingRule } from "../findings/blocking.js";
import { match } from "../findings/match.js";
import type { Sighting } from "../findings/sighting.js";
import type { Ruling } from "../findings/standing.js";
import { type Tracked, withLeads } from "../findings/tracked.js";
import type { Debt } from "../notices.js";
import type { ModelChoice } from "../ports.js";
import type { Settings } from "../settings/schema.js";
import { plan } from "./plan.js";
import type { PromptSources } from "./prompt-sources.js";
import { debts, type Reading } from "./reading.js";
import { isSmall } from "./recheck/exhibits.js";
import type { RecheckPlanner } from "./recheck/plan.js";
import { recheckRulings } from "./recheck/rulings.js";
import { asLead, type IsNews, namedIn } from "./review/naming.js";
import { onlyRetracted, sightingsOf } from "./review/sightings.js";
import { planVerification } from "./verify/plan.js";
import { afterVerification, doubtful } from "./verify/rulings.js";

interface Known {
  tracked: readonly Tracked[];
  checked: readonly Sighting[];
  waived: readonly string[];
  isNews: IsNews;
}

/** Has the models read the change, recheck the findings that it may bear on, and verify what newly blocks or may. */
export async function runPasses(
  change: Change & MaskedFiles,
  known: Known,
  {
    settings,
    models,
    runner,
    rechecker,
  }: { settings: Settings; models: ModelChoice; runner: PassRunner; rechecker: RecheckPlanner },
  sources: PromptSources,
): Promise<Reading> {
  const { checked, waived, isNews } = known;
  const nearbyFixes = settings.gate.nearby_fixes;
  const planned = await plan(change, known.tracked, { settings, models, waived }, sources);

  // A recheck has to see whatever a review names. If it can be shown all that the reviews read, it need not wait for them.
  const everything = planned.reviews.flatMap(({ shown }) => shown).map(asLead);
  const due = isSmall(planned.reviews) ? known.tracked.filter((each) => each.due) : [];
  const ready = new Map(due.map((each) => [each, withLeads(each, everything, nearbyFixes)]));
  const early = await rechecker.plan([...ready.values()]);
  runner.announce(early.passes.length + planned.reviews.length);
  const [rechecked, reviews] = await Promise.all([runner.submit(early.passes), runner.submit(planned.reviews)]);
  const reported = await sightingsOf(reviews, change);
  const seen = [...checked, ...reported.standing.keys()];

  const named = namedIn(reviews, known.tracked, isNews);
  const tracked = known.tracked.map((each) => {
    const leads = named.get(each.finding.fingerprint);
    return ready.get(each) ?? (leads ? withLeads(each, leads, nearbyFixes) : each);
  });
  const blocks = blockingRule(settings);
  // A pass that reports an open finding again has answered for it.
  const settled = new Set([
    ...ready.values(),
    ...match(tracked, seen, blocks).flatMap(({ earlier, sightings }) =>
      sightings[0] && earlier?.was.kind !== "fixed" ? (earlier ?? []) : [],
    ),
  ]);
  const late = await rechecker.plan(tracked.filter((each) => !settled.has(each)));
  const doubts = doubtful(tracked, { sightings: seen, origins: reported.standing }, blocks);
  const verifying = settings.profile === "quick" ? [] : planVerification(doubts, sources);
  if (late.passes.length + verifying.length > 0) runner.announce(late.passes.length + verifying.length);
  const [recheckedLate, verified] = await Promise.all([runner.submit(late.passes), runner.submit(verifying)]);

  const rechecks = [...rechecked, ...recheckedLate];
  const rulings = new Map([
    ...early.rulings,
    ...late.rulings,
    ...rechecks.flatMap((each) => recheckRulings(each, change)),
  ]);
  const outcomes = [...rechecked, ...reviews, ...recheckedLate, ...verified];
  const unread = reviews.toReversed().flatMap(({ pass, failure }) => (failure ? debts(pass.paths, failure) : []));
  return {
    tracked,
    sightings: [
      ...afterVerification(seen, doubts, verified, change.masker),
      ...onlyRetracted(reported.retracted, seen, tracked, blocks),
    ],
    rulings,
    owed: new Map([...debts(waived, { kind: "not-yet-read" }), ...inDoubt(tracked, rulings), ...unread]),
    outcomes,
    notices: [
      ...planned.notices,
      ...sources.briefing.notices,
      ...reported.notices,
      ...outcomeNotices(outcomes, models),
    ],
  };
}

/** Edits that may have brought a fixed finding back must not pass while its recheck is still to be made. */
function inDoubt(tracked: readonly Tracked[], rulings: ReadonlyMap<string, Ruling>): [string, Debt][] {
  return tracked
    .filter(
      ({ was, event, finding }) =>
        was.kind === "fixed" && event === "none" && rulings.get(finding.fingerprint)?.status === "undecided",
    )
    .flatMap(({ finding }) =>
      debts(
        (finding.leads ?? []).map(({ path }) => path),
        { kind: "not-rechecked" },
      ),
    );
}
