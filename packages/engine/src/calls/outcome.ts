import type { PassSpend } from "@demur/marker";
import type { Answer } from "@demur/retrieval";
import { grouped } from "../grouped.js";
import type { Failure, Notice } from "../notices.js";
import type { Model, ModelChoice } from "../ports.js";
import type { Pass } from "./pass.js";
import type { Answered } from "./reply-shape.js";

export interface Outcome<P extends Pass = Pass> {
  pass: P;
  /** One for each round, and the last one counts. A pass whose later round failed has both these and a failure. */
  answers: Answered<P extends Pass<infer Item> ? Item : never>[];
  /** What its rounds asked for, and the code that they brought. */
  asked?: Notice;
  retrieved?: Answer[];
  failure?: Failure;
  /** The model that answered, if one did. */
  model?: Model;
  /** It was refused, and other passes took its task over. Only its cost counts. */
  isSuperseded?: boolean;
  /** How it had to be made otherwise than planned. */
  steps: Notice[];
  spend: PassSpend;
}

/** Whether it got no answer because of what its prompt holds. */
export function isRefused({ failure }: Outcome): boolean {
  return failure?.kind === "failed" && failure.isRefused === true;
}

/** Keeps what it cost, when other passes have taken its task over. */
export function superseded<P extends Pass>(outcome: Outcome<P>): Outcome<P> {
  return {
    ...outcome,
    pass: { ...outcome.pass, parts: undefined },
    answers: [],
    failure: undefined,
    isSuperseded: true,
  };
}

/** The passes that used anything, and what they cost together. */
export function spendOf(outcomes: readonly Outcome[]): { runUsd: number; passes: PassSpend[] } {
  const passes = outcomes.map(({ spend }) => spend).filter(({ inputTokens, usd }) => inputTokens > 0 || usd > 0);
  return { runUsd: passes.reduce((sum, { usd }) => sum + usd, 0), passes };
}

/** Each step down, each cause of failure once, and what each pass asked for. */
export function outcomeNotices(outcomes: readonly Outcome[], { deep, triage, fallback }: ModelChoice): Notice[] {
  const failed = outcomes.flatMap(({ pass, failure }) => (failure ? { first: pass, failure } : []));
  const failures = [...grouped(failed, ({ failure }) => JSON.stringify(failure)).values()].flatMap(
    ([one, ...others]): Notice[] => (one ? [{ kind: "passes-failed", ...one, others: others.length }] : []),
  );
  const halved: Notice[] = outcomes.some(({ isSuperseded }) => isSuperseded) ? [{ kind: "halved" }] : [];
  const refusals = (outcomes.length > 0 ? [...new Set([deep, triage, fallback ?? deep])] : []).flatMap((model) =>
    (model.stepDowns?.() ?? []).map((step): Notice => ({ kind: "parameter-refused", model: model.name, ...step })),
  );
  return [...totalled(outcomes), ...halved, ...refusals, ...failures, ...outcomes.flatMap(({ asked }) => asked ?? [])];
}

/** One notice for each kind of step and model, which counts the passes that took it. */
function totalled(outcomes: readonly Outcome[]): Notice[] {
  const totals = new Map<string, Notice>();
  for (const { steps } of outcomes) {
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
