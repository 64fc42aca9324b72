import type { Notice } from "../notices.js";
import type { ModelChoice } from "../ports.js";
import type { Outcome } from "./pass.js";

/** Each step down, each cause of failure once, and what each pass asked for. */
export function outcomeNotices(outcomes: readonly Outcome<unknown>[], { deep, triage }: ModelChoice): Notice[] {
  const failures = new Map<string, Notice & { kind: "passes-failed" }>();
  for (const { pass, failure } of outcomes) {
    const alike = failures.get(JSON.stringify(failure));
    if (alike) alike.others++;
    else if (failure) failures.set(JSON.stringify(failure), { kind: "passes-failed", first: pass, others: 0, failure });
  }
  const passes = outcomes.filter(({ steppedDown }) => steppedDown).length;
  const cheaper: Notice[] = passes > 0 ? [{ kind: "stepped-down", passes, model: triage.name }] : [];
  const refusals = (outcomes.length > 0 ? [...new Set([deep, triage])] : []).flatMap((model) =>
    (model.stepDowns?.() ?? []).map((step): Notice => ({ kind: "parameter-refused", model: model.name, ...step })),
  );
  return [...cheaper, ...refusals, ...failures.values(), ...outcomes.flatMap(({ notices }) => notices)];
}
