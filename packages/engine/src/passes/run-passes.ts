import { outcomeNotices } from "../calls/outcome-notices.js";
import type { PassRunner } from "../calls/runner.js";
import type { MaskedFiles } from "../change/learn-secrets.js";
import type { Change } from "../change/read-change.js";
import { blockingRule } from "../findings/blocking.js";
import type { Sighting } from "../findings/sighting.js";
import type { Tracked } from "../findings/track.js";
import type { ModelChoice } from "../ports.js";
import type { Settings } from "../settings/schema.js";
import { plan } from "./plan.js";
import type { PromptSources } from "./prompt-sources.js";
import { debts, type Reading } from "./reading.js";
import { recheckRulings } from "./recheck/rulings.js";
import { onlyRetracted, sightingsOf } from "./review/sightings.js";
import { planVerification } from "./verify/plan.js";
import { afterVerification, doubtful } from "./verify/rulings.js";

/** Has the models recheck the edited findings, read the change, and verify what newly blocks or may. */
export async function runPasses(
  change: Change & MaskedFiles,
  {
    tracked,
    checked,
    waived,
  }: { tracked: readonly Tracked[]; checked: readonly Sighting[]; waived: readonly string[] },
  { settings, models, runner }: { settings: Settings; models: ModelChoice; runner: PassRunner },
  sources: PromptSources,
): Promise<Reading> {
  const planned = await plan(change, tracked, { settings, models, waived }, sources);
  runner.announce(planned.rechecks.length + planned.reviews.length);
  const [rechecks, reviews] = await Promise.all([runner.submit(planned.rechecks), runner.submit(planned.reviews)]);
  const reported = await sightingsOf(reviews, change);
  const seen = [...checked, ...reported.standing.keys()];

  const blocks = blockingRule(settings);
  const doubts = doubtful(tracked, { sightings: seen, origins: reported.standing }, blocks);
  const verifying = settings.profile === "quick" ? [] : planVerification(doubts, sources);
  if (verifying.length > 0) runner.announce(verifying.length);
  const verified = await runner.submit(verifying);

  const outcomes = [...rechecks, ...reviews, ...verified];
  const unread = reviews.toReversed().flatMap(({ pass, failure }) => (failure ? debts(pass.paths, failure) : []));
  return {
    sightings: [
      ...afterVerification(seen, doubts, verified, change.masker),
      ...onlyRetracted(reported.retracted, seen, tracked, blocks),
    ],
    rulings: new Map(rechecks.flatMap((outcome) => recheckRulings(outcome, change))),
    owed: new Map([...debts(waived, { kind: "not-yet-read" }), ...unread]),
    outcomes,
    notices: [
      ...planned.notices,
      ...sources.briefing.notices,
      ...reported.notices,
      ...outcomeNotices(outcomes, models),
    ],
  };
}
