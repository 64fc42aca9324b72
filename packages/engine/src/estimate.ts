import { capOf, highestRaise } from "./budget/cap.js";
import { type Forecast, forecast } from "./calls/forecast.js";
import { listedWindow } from "./calls/request.js";
import { scopeOf, waivedPaths } from "./change/scoped-change.js";
import { readEarlier } from "./earlier.js";
import { openingNotices } from "./notices.js";
import { openRun } from "./opening.js";
import { openPromptSources, readerOf } from "./passes/prompt-sources.js";
import { RecheckPlanner } from "./passes/recheck/plan.js";
import { planReviews } from "./passes/review/plan.js";
import type { Ports } from "./ports.js";
import { wordedNotices } from "./reports/notices.js";
import type { ReviewRequest } from "./request.js";
import type { Estimate } from "./result.js";

/** The plan that `review` would follow, and its cost. No model is called. */
export async function estimate(asked: ReviewRequest, given: Ports): Promise<Estimate> {
  const { request, ports, memory, change } = await openRun(asked, given);
  const { settings } = request;
  const { repository, models } = ports;
  const { scoped } = change;
  const notices = openingNotices(request, memory);
  const capUsd = capOf(settings.budget, highestRaise(request.raise, memory.spend.raised));
  const spentUsd = memory.spend.totalUsd;

  let foreseen: Forecast = { passes: [], likelyUsd: 0, worstUsd: 0 };
  if (models.kind === "ready") {
    const { marker } = memory;
    const { tracked, diffs, notices: onEarlier } = await readEarlier(request, repository, change, memory);
    const sources = await openPromptSources(request, ports, listedWindow(models[readerOf(settings)]), change);
    const waived = waivedPaths(request, marker, scoped);
    const reviews = await planReviews(change, { marker, tracked, waived }, models, sources);
    const rechecks = await new RecheckPlanner(request, repository, change, { diffs, marker }, sources).plan(tracked);
    const availableUsd = (capUsd ?? Number.POSITIVE_INFINITY) - spentUsd;
    const priced = await forecast([...rechecks.passes, ...reviews.passes], models, sources, availableUsd);
    foreseen = priced;
    notices.push(...onEarlier, ...reviews.notices, ...sources.briefing.notices(), ...priced.notices);
  } else notices.push({ kind: "dry-run-without-model" });

  return {
    scope: scopeOf(scoped, request.head),
    ...foreseen,
    skipped: scoped.skipped,
    spentUsd,
    capUsd,
    notices: wordedNotices(notices, { ofHost: request.notices }, change.masker).map(({ text }) => text),
  };
}
