import type { Change } from "../change/read-change.js";
import type { Tracked } from "../findings/tracked.js";
import type { Notice } from "../notices.js";
import type { ModelChoice } from "../ports.js";
import type { Settings } from "../settings/schema.js";
import type { PromptSources } from "./prompt-sources.js";
import type { ReviewPass } from "./review/pass.js";
import { planReviews } from "./review/plan.js";
import type { SummaryGap } from "./review/summary.js";

/** The passes that read the change. */
export async function plan(
  change: Change,
  earlier: readonly Tracked[],
  {
    settings,
    models,
    waived,
    gap,
  }: { settings: Settings; models: ModelChoice; waived: readonly string[]; gap: SummaryGap },
  sources: PromptSources,
): Promise<{ reviews: ReviewPass[]; notices: Notice[] }> {
  const passedOver = new Set(waived);
  const patches = [...change.scoped.readable.values()].filter(({ path }) => !passedOver.has(path));
  const { passes: reviews, notices } = await planReviews(patches, earlier, settings, sources, gap);

  const limit = settings.limits.deep_calls;
  const past = reviews.filter(({ tier }) => tier === "triage").length;
  if (settings.profile !== "quick" && past > 0 && models.triage !== models.deep) {
    notices.push({ kind: "past-deep-calls", limit, reviews: past, model: models.triage.name });
  }
  return { reviews, notices };
}
