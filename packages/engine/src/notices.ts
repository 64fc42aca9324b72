import type { Reconciled } from "./findings/reconcile.js";
import type { Run } from "./run.js";

/** What is worth saying about a run before any pass is made. */
export function openingNotices({ request, memory }: Run): string[] {
  const { raise, fork, settings } = request;
  return [
    ...(request.notices ?? []),
    memory.damage &&
      `The last review's state could not be used (${memory.damage}), so the whole change was read again.`,
    fork && settings.retrieval.enabled && "Retrieval is off, as it always is for a pull request from a fork.",
    raise &&
      `${raise.by} set this pull request's budget to $${Math.max(raise.usd, settings.budget.per_pr_usd).toFixed(2)}.`,
  ].filter((notice) => typeof notice === "string");
}

export function rewordingNotices(reconciled: readonly Reconciled[]): string[] {
  return reconciled
    .filter(({ absorbedRewording }) => absorbedRewording)
    .map(
      ({ stored: { fingerprint, path, start } }) =>
        `A finding at ${path}:${start} was taken for a rewording (same_as) of the dismissed finding ${fingerprint}, and is not counted.`,
    );
}
