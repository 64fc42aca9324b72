import { capOf, highestRaise } from "./budget/cap.js";
import { forecast } from "./calls/forecast.js";
import { listedWindow } from "./calls/windows.js";
import { scopeOf, waivedPaths } from "./change/scoped-change.js";
import { disclosureOf } from "./conclusion/notices.js";
import { readEarlier } from "./earlier.js";
import { openingNotices } from "./notices.js";
import { openRun } from "./opening.js";
import { plan } from "./passes/plan.js";
import { openPromptSources, readerOf } from "./passes/prompt-sources.js";
import { RecheckPlanner } from "./passes/recheck/plan.js";
import { summaryGap } from "./passes/review/summary.js";
import type { Ports } from "./ports.js";
import { sentenceOf } from "./reports/notices.js";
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

  let passes: Estimate["passes"] = [];
  if (models.kind === "ready") {
    const earlier = await readEarlier(request, repository, change, memory);
    const sources = await openPromptSources(request, ports, listedWindow(readerOf(models, settings)), change);
    const waived = waivedPaths(request, memory.marker, scoped);
    const gap = summaryGap(change, memory.marker);
    const planned = await plan(change, earlier.tracked, { settings, models, waived, gap }, sources);
    const rechecks = await new RecheckPlanner(
      request,
      repository,
      change,
      { diffs: earlier.diffs, memory },
      sources,
    ).plan(earlier.tracked);
    const availableUsd = (capUsd ?? Number.POSITIVE_INFINITY) - spentUsd;
    const foreseen = await forecast(
      [...rechecks.passes, ...planned.reviews],
      { models, settings, sources },
      availableUsd,
    );
    passes = foreseen.passes;
    notices.push(...earlier.notices, ...planned.notices, ...sources.briefing.notices, ...foreseen.notices);
  } else notices.push({ kind: "dry-run-without-model" });

  const likelyUsd = passes.reduce((sum, pass) => sum + pass.likelyUsd, 0);
  const worstUsd = passes.reduce((sum, pass) => sum + pass.worstUsd, 0);
  return {
    scope: scopeOf(scoped, request.head),
    passes,
    skipped: scoped.skipped,
    likelyUsd,
    worstUsd,
    spentUsd,
    capUsd,
    notices: [
      ...new Set([...(request.notices ?? []).map((each) => disclosureOf(each).text), ...notices.map(sentenceOf)]),
    ],
  };
}
