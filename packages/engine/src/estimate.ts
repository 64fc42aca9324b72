import { track } from "./findings/track.js";
import { openingNotices } from "./notices.js";
import { costOf, likelyUsage, worstUsage } from "./passes/cost.js";
import type { Pass } from "./passes/pass.js";
import { requestOf } from "./passes/runner.js";
import type { Bench } from "./plan/bench.js";
import { capOf, plan } from "./plan/plan.js";
import type { Ports } from "./ports.js";
import type { ReviewRequest } from "./request.js";
import type { Estimate } from "./result.js";
import { readRun, scopeOf } from "./run.js";

/** The plan that `review` would follow, and its cost. No model is called. */
export async function estimate(request: ReviewRequest, ports: Ports): Promise<Estimate> {
  const run = await readRun(request, ports);
  const { models } = ports;
  const planned = models.kind === "ready" ? await plan(run, await track(run.memory.findings, run), models) : undefined;
  const passes = planned
    ? [...planned.rechecks.map(({ pass }) => pass), ...planned.reviews].map((pass) => priced(pass, planned.bench))
    : [];

  const capUsd = capOf(run);
  const spentUsd = run.memory.spend.totalUsd;
  const likelyUsd = passes.reduce((sum, pass) => sum + pass.likelyUsd, 0);
  const worstUsd = passes.reduce((sum, pass) => sum + pass.worstUsd, 0);
  const notices = [
    ...openingNotices(run),
    ...(planned
      ? [...planned.notices, ...planned.briefing.notices]
      : ["No model would be called: only the built-in checks would run."]),
    ...(capUsd !== undefined && passes.length > 0 && spentUsd + worstUsd > capUsd
      ? ["The budget may not pay for every pass."]
      : []),
  ];
  return {
    scope: scopeOf(run),
    passes,
    skipped: run.scoped.skipped,
    likelyUsd,
    worstUsd,
    spentUsd,
    capUsd,
    notices: [...new Set(notices)],
  };
}

function priced(pass: Pass<unknown>, bench: Bench): Estimate["passes"][number] {
  const { name: model, price } = bench.models[pass.tier];
  const request = requestOf(pass, bench);
  const likely = likelyUsage(request);
  return {
    name: pass.name,
    model,
    paths: pass.paths,
    inputTokens: likely.inputTokens,
    likelyUsd: costOf(price, likely),
    worstUsd: costOf(price, worstUsage(request, price)),
  };
}
