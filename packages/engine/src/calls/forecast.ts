import { costOf, likelyUsage } from "../budget/cost.js";
import { capPaidBy, leastCapOf, worstUsdAt } from "../budget/output-cap.js";
import type { Notice } from "../notices.js";
import type { Model, ModelRequest } from "../ports.js";
import type { Estimate } from "../result.js";
import type { RunCalls } from "./errand.js";
import type { Pass } from "./pass.js";
import { fitted, listedWindow, requestIn } from "./windows.js";

/** The first call of each pass as a run would make it, if every reply were of the usual length. No server is asked. */
export async function forecast(
  planned: readonly Pass<unknown>[],
  run: Pick<RunCalls, "models" | "settings" | "sources">,
  availableUsd: number,
): Promise<{ passes: Estimate["passes"]; notices: Notice[] }> {
  const { models, settings } = run;
  const passes: Estimate["passes"] = [];
  const short = { lowered: 0, steppedDown: 0, unpaid: 0 };
  let leftUsd = availableUsd;
  let neededUsd = 0;

  const requestOn = (model: Model, pass: Pass<unknown>): ModelRequest => requestIn(listedWindow(model), pass, run);
  const isPaidOn = (model: Model, pass: Pass<unknown>): boolean => {
    const request = requestOn(model, pass);
    return worstUsdAt(leastCapOf(request, settings), request, model.price) <= Math.max(0, leftUsd);
  };
  const foresee = async (whole: Pass<unknown>, model: Model): Promise<void> => {
    const parts = await fitted(whole, listedWindow(model), run);
    for (const pass of parts.length > 0 ? parts : [whole]) {
      const isPaid = isPaidOn(model, pass);
      if (!isPaid && isPaidOn(models.triage, pass)) {
        short.steppedDown++;
        await foresee(pass, models.triage);
        continue;
      }
      // A pass that cannot be paid for is listed at its full price, which is what going on would take.
      const { price } = model;
      const wanted = requestOn(model, pass);
      const cap = isPaid
        ? capPaidBy(Math.max(0, leftUsd), wanted, price, leastCapOf(wanted, settings))
        : wanted.maxTokens;
      const likely = likelyUsage(wanted);
      const [likelyUsd, worstUsd] = [costOf(price, likely), worstUsdAt(cap, wanted, price)];
      passes.push({
        name: pass.name,
        model: model.name,
        paths: pass.paths,
        inputTokens: likely.inputTokens,
        likelyUsd,
        worstUsd,
      });
      neededUsd += worstUsd;
      if (isPaid) leftUsd -= likelyUsd;
      else short.unpaid++;
      if (cap < wanted.maxTokens) short.lowered++;
    }
  };

  for (const pass of planned) await foresee(pass, models[pass.tier]);
  const isShort = neededUsd > Math.max(0, availableUsd) || short.lowered + short.steppedDown > 0;
  return { passes, notices: isShort ? [{ kind: "dry-run-over-budget", ...short }] : [] };
}
