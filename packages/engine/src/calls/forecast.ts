import { costOf, likelyUsage, worstUsdOf } from "../budget/cost.js";
import { leastCapOf, pricingOf } from "../budget/output-cap.js";
import type { Notice } from "../notices.js";
import type { Model, ModelRequest, Models } from "../ports.js";
import type { Estimate } from "../result.js";
import type { Pass } from "./pass.js";
import { type CallSources, fitted, listedWindow, requestIn } from "./request.js";

export type Forecast = Pick<Estimate, "passes" | "likelyUsd" | "worstUsd">;

/** The first call of each pass as a run would make it, if every reply were of the usual length. No server is asked. */
export async function forecast(
  planned: readonly Pass[],
  models: Models,
  sources: CallSources,
  availableUsd: number,
): Promise<Forecast & { notices: Notice[] }> {
  const total: Forecast = { passes: [], likelyUsd: 0, worstUsd: 0 };
  if (models.kind !== "ready") return { ...total, notices: [] };
  const short = { lowered: 0, steppedDown: 0, unpaid: 0 };
  let leftUsd = Math.max(0, availableUsd);

  const paidOn = (model: Model, pass: Pass): ModelRequest | undefined => {
    const request = requestIn(listedWindow(model), pass, sources);
    const { leastUsd, paidBy } = pricingOf(request, model.price, leastCapOf(request, sources.settings));
    return leastUsd <= leftUsd ? paidBy(leftUsd) : undefined;
  };
  const foresee = async (whole: Pass, model: Model): Promise<void> => {
    const parts = await fitted(whole, listedWindow(model), sources);
    for (const pass of parts.length > 0 ? parts : [whole]) {
      const paid = paidOn(model, pass);
      if (!paid && paidOn(models.triage, pass)) {
        short.steppedDown++;
        await foresee(pass, models.triage);
        continue;
      }
      // A pass that cannot be paid for is listed at its full price, which is what going on would take.
      const wanted = requestIn(listedWindow(model), pass, sources);
      const likely = likelyUsage(wanted);
      const [likelyUsd, worstUsd] = [costOf(model.price, likely), worstUsdOf(paid ?? wanted, model.price)];
      const { name, paths } = pass;
      total.passes.push({ name, model: model.name, paths, inputTokens: likely.inputTokens, likelyUsd, worstUsd });
      total.likelyUsd += likelyUsd;
      total.worstUsd += worstUsd;
      if (paid) leftUsd = Math.max(0, leftUsd - likelyUsd);
      else short.unpaid++;
      if (paid && paid.maxTokens < wanted.maxTokens) short.lowered++;
    }
  };

  for (const pass of planned) await foresee(pass, models[pass.tier]);
  const isShort = total.worstUsd > Math.max(0, availableUsd) || short.lowered + short.steppedDown > 0;
  return { ...total, notices: isShort ? [{ kind: "dry-run-over-budget", ...short }] : [] };
}
