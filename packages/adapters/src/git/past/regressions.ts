import { blamesIn, pullMergedBy, type Reference } from "./blame.js";
import type { LoggedCommit } from "./log.js";

export interface Regression {
  culprit: LoggedCommit;
  /** The first commit that blamed it. */
  fix: LoggedCommit;
  emphatic: boolean;
}

const SHORTEST_PREFIX = 7;

/** Every commit that a later one blames: those blamed for a defect in so many words first, then by the newest fix. */
export function regressionsIn(log: readonly LoggedCommit[]): Regression[] {
  const byPrefix = new Map<string, LoggedCommit[]>();
  const byPull = new Map<string, LoggedCommit>();
  const named = (reference: Reference): LoggedCommit | undefined => {
    if (reference.kind === "pull") return byPull.get(reference.number);
    const { prefix } = reference;
    const matching = byPrefix.get(prefix.slice(0, SHORTEST_PREFIX))?.filter(({ id }) => id.startsWith(prefix));
    return matching?.length === 1 ? matching[0] : undefined;
  };

  // Oldest first, so that a message can only name what came before it.
  const found = new Map<LoggedCommit, Regression>();
  for (const commit of log.toReversed()) {
    for (const { reference, emphatic } of blamesIn(commit.message)) {
      const culprit = named(reference);
      if (!culprit) continue;
      const earlier = found.get(culprit);
      if (!earlier || (emphatic && !earlier.emphatic)) found.set(culprit, { culprit, fix: commit, emphatic });
    }
    const prefix = commit.id.slice(0, SHORTEST_PREFIX);
    byPrefix.set(prefix, [...(byPrefix.get(prefix) ?? []), commit]);
    const pull = pullMergedBy(commit.message);
    // A backport repeats the number later.
    if (pull && !byPull.has(pull)) byPull.set(pull, commit);
  }
  return [...found.values()].reverse().sort((a, b) => Number(b.emphatic) - Number(a.emphatic));
}

/** The blamed commits, and those that a blamed merge brought in. */
export function suspectsIn(log: readonly LoggedCommit[], regressions: readonly Regression[]): Set<LoggedCommit> {
  const suspects = new Set(regressions.map(({ culprit }) => culprit));
  if (!regressions.some(({ culprit }) => culprit.parents.length > 1)) return suspects;

  const unclaimed = new Map(log.map((commit) => [commit.id, commit]));
  const mainline: LoggedCommit[] = [];
  for (let commit = log[0]; commit; commit = unclaimed.get(commit.parents[0] ?? "")) mainline.push(commit);
  for (const landing of mainline.reverse()) {
    const isBlamed = suspects.has(landing);
    const pending = [landing.id];
    for (let id = pending.pop(); id; id = pending.pop()) {
      const commit = unclaimed.get(id);
      if (!commit) continue;
      unclaimed.delete(id);
      if (isBlamed) suspects.add(commit);
      pending.push(...commit.parents);
    }
  }
  return suspects;
}
