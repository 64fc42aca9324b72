// Of the commits that could be a base, the one that leaves the least to review.

import type { Checkout } from "./checkout.js";
import { type Commit, commitsBeyond } from "./commits.js";
import { type BranchRef, shortNameOf } from "./refs.js";

export type BaseReason =
  | "shared"
  | "upstream"
  | "pull-request"
  | "other-authors"
  | "local-default"
  | "pushed"
  | "last-review"
  | "first-push"
  | "never-reviewed";

/** A commit that holds none of the author's unpublished work. */
export interface BaseCandidate {
  reason: BaseReason;
  /** Such as `origin/develop`. Absent for a bare commit. */
  name?: string;
  /** That branch's name without its remote, or "". */
  baseRef: string;
  base: string;
}

export interface ChosenBase extends BaseCandidate {
  mergeBase: string;
  /** Published commits that the work has merged and that `mergeBase` does not hold, newest first. */
  alsoMerged?: string[];
  /** Of the work, each before its parents. */
  commits: Commit[];
}

export function candidate(reason: BaseReason, branch: BranchRef): BaseCandidate {
  return { reason, name: shortNameOf(branch), baseRef: branch.name, base: branch.commit };
}

/**
 * The candidate whose merge base with `head` is the newest. Of several that hold it, the first. Asking git for a merge
 * base with them all would walk down to the oldest of them, while a list of what none holds ends with the work.
 */
export async function nearest(
  checkout: Checkout,
  head: string,
  candidates: BaseCandidate[],
): Promise<ChosenBase | undefined> {
  const { git } = checkout.scratch;
  const [first, ...others] = candidates;
  if (!first) return undefined;
  const tips = candidates.map(({ base }) => base);
  const [commits, ofFirst] = await Promise.all([
    commitsBeyond(checkout, [head], tips),
    git.attempt(["merge-base", head, first.base]),
  ]);
  const ids = new Set(commits.map(({ id }) => id));
  const edges = commits.length === 0 ? [head] : commits.flatMap(({ parents }) => parents.filter((id) => !ids.has(id)));
  // The list goes by dates, so a wrong clock can make it too long. A merge base is exact.
  const known = [...new Set(ofFirst && ids.has(ofFirst) ? [ofFirst] : edges)];
  const starts = known.length > 1 ? (await git.text(["merge-base", "--all", head, ...known])).split("\n") : known;
  const [newest, ...alsoMerged] = starts;
  if (!newest) return undefined;
  const chosen = newest === ofFirst || others.length === 0 ? first : await firstHolding(checkout, newest, others, 1);
  return { ...chosen, mergeBase: newest, alsoMerged, commits };
}

/** One of the candidates holds `commit`, most likely among the first `few`. Halving the rest takes few processes. */
export async function firstHolding<Each extends Pick<BaseCandidate, "base">>(
  checkout: Checkout,
  commit: string,
  candidates: readonly Each[],
  few: number = candidates.length >> 1,
): Promise<Each> {
  if (candidates.length === 1) return candidates[0] as Each;
  const tips = candidates.slice(0, few).map(({ base }) => base);
  const isHeld = tips.includes(commit) || (await commitsBeyond(checkout, [commit], tips)).length === 0;
  return firstHolding(checkout, commit, isHeld ? candidates.slice(0, few) : candidates.slice(few));
}
