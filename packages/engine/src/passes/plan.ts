import type { Change } from "../change/read-change.js";
import { standingRulings } from "../findings/rulings.js";
import type { Tracked } from "../findings/track.js";
import type { Notice } from "../notices.js";
import type { ModelChoice } from "../ports.js";
import type { Settings } from "../settings/schema.js";
import type { PromptSources } from "./prompt-sources.js";
import { planRechecks, type RecheckPass } from "./recheck/plan.js";
import { planReviews, type ReviewPass } from "./review/plan.js";

/** Rechecks come before reviews when money is short: they are cheap, and nothing else can turn the gate green. */
export interface Plan {
  rechecks: RecheckPass[];
  reviews: ReviewPass[];
  notices: Notice[];
}

export async function plan(
  change: Change,
  earlier: readonly Tracked[],
  { settings, models, waived }: { settings: Settings; models: ModelChoice; waived: readonly string[] },
  sources: PromptSources,
): Promise<Plan> {
  const ruled = standingRulings(earlier, change, true);
  const due = earlier.filter((each) => each.recheck && !ruled.has(each.finding.fingerprint));
  const rechecks = await planRechecks(due, change, settings.profile, sources);

  const passedOver = new Set(waived);
  const patches = [...change.scoped.readable.values()].filter(({ path }) => !passedOver.has(path));
  const { passes: reviews, notices } = await planReviews(patches, earlier, settings, sources);

  const limit = settings.limits.deep_calls;
  const past = reviews.filter(({ tier }) => tier === "triage").length;
  if (settings.profile !== "quick" && past > 0 && models.triage !== models.deep) {
    notices.push({ kind: "past-deep-calls", limit, reviews: past, model: models.triage.name });
  }
  return { rechecks, reviews, notices };
}
