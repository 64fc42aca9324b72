import type { Reconciled } from "./findings/reconcile.js";
import { labelOf, type Outcome } from "./passes/pass.js";
import { NO_MONEY } from "./passes/runner.js";
import type { Model } from "./ports.js";
import type { Run } from "./run.js";
import { count } from "./wording.js";

/** Without this, a refusal with most of the budget unspent reads as a fault. */
const RESERVES =
  "A call needs room for its longest possible reply. Raise budget.per_pr_usd, or lower limits.max_tokens, to go on.";

/** What is worth saying about a run before any pass is made. */
export function openingNotices({ request, memory }: Run): string[] {
  const { raise, fork, settings } = request;
  const cap = Math.max(settings.budget.per_pr_usd, memory.spend.raised?.usd ?? 0);
  return [
    ...(request.notices ?? []),
    memory.damage &&
      `The last review's state could not be used (${memory.damage}), so the whole change was read again.`,
    fork && settings.retrieval.enabled && "Retrieval is off, as it always is for a pull request from a fork.",
    raise &&
      (raise.usd >= cap
        ? `${raise.by} set this pull request's budget to $${raise.usd.toFixed(2)}.`
        : `${raise.by} asked for a budget below this pull request's $${cap.toFixed(2)}, which stays.`),
  ].filter((notice) => typeof notice === "string");
}

/** Each step down, each cause of failure once, and what each pass asked for. */
export function passNotices(outcomes: readonly Outcome<unknown>[], triage: Model): string[] {
  const failed = new Map<string, { first: string; others: number }>();
  for (const { pass, failure } of outcomes) {
    if (failure === undefined) continue;
    const alike = failed.get(failure);
    if (alike) alike.others++;
    else failed.set(failure, { first: labelOf(pass), others: 0 });
  }
  const failures = [...failed].map(([failure, { first, others }]) => {
    const passes = others > 0 ? `${first} (and ${count(others, "other pass", "other passes")})` : first;
    // The text report knows this form, and leaves out a cause that it has already given for the owed files.
    if (failure !== NO_MONEY) return `The ${passes} failed: ${failure}`;
    return `The budget could not pay for the ${passes}. ${RESERVES}`;
  });

  const steppedDown = outcomes.filter((outcome) => outcome.steppedDown).length;
  const cheaper = `The budget was short, so ${count(steppedDown, "pass", "passes")} went to the triage model, ${triage.name}.`;
  return [...(steppedDown > 0 ? [cheaper] : []), ...failures, ...outcomes.flatMap(({ notices }) => notices)];
}

export function rewordingNotices(reconciled: readonly Reconciled[]): string[] {
  return reconciled
    .filter(({ absorbedRewording }) => absorbedRewording)
    .map(
      ({ stored: { fingerprint, path, start } }) =>
        `A finding at ${path}:${start} was taken for a rewording (same_as) of the dismissed finding ${fingerprint}, and is not counted.`,
    );
}
