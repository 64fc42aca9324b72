import type { Notice } from "../notices.js";
import type { ModelChoice } from "../ports.js";
import type { Outcome } from "./pass.js";

/** Each step down, each cause of failure once, and what each pass asked for. */
export function outcomeNotices(
  outcomes: readonly Outcome<unknown>[],
  { deep, triage, fallback }: ModelChoice,
): Notice[] {
  const failures = new Map<string, Notice & { kind: "passes-failed" }>();
  for (const { pass, failure } of outcomes) {
    const alike = failures.get(JSON.stringify(failure));
    if (alike) alike.others++;
    else if (failure) failures.set(JSON.stringify(failure), { kind: "passes-failed", first: pass, others: 0, failure });
  }
  const halved: Notice[] = outcomes.some(({ isSuperseded }) => isSuperseded) ? [{ kind: "halved" }] : [];
  const refusals = (outcomes.length > 0 ? [...new Set([deep, triage, fallback ?? deep])] : []).flatMap((model) =>
    (model.stepDowns?.() ?? []).map((step): Notice => ({ kind: "parameter-refused", model: model.name, ...step })),
  );
  return [
    ...totalled(outcomes.map(({ steps }) => steps)),
    ...halved,
    ...refusals,
    ...failures.values(),
    ...outcomes.flatMap(({ notices }) => notices),
  ];
}

/** One notice for each kind of step and model, which counts the passes that took it. */
function totalled(stepsOfPasses: readonly (readonly Notice[])[]): Notice[] {
  const totals = new Map<string, Notice>();
  for (const steps of stepsOfPasses) {
    const own = new Map(steps.map((step) => [`${step.kind} ${"model" in step ? step.model : ""}`, step]));
    for (const [key, step] of own) {
      const total = totals.get(key);
      if (!total) totals.set(key, { ...step });
      else if ("passes" in total) total.passes++;
      if (total?.kind === "cap-lowered" && step.kind === "cap-lowered")
        total.tokens = Math.min(total.tokens, step.tokens);
    }
  }
  return [...totals.values()];
}
