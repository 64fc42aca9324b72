// Of the commits that could be a base, the one that leaves the least to review.

import type { Checkout } from "./checkout.js";
import { type Commit, commitsBeyond } from "./commits.js";
import type { BranchRef } from "./refs.js";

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

/** A commit that holds none of the author's unpublished work, and its branch if it has one. */
export interface BaseCandidate extends Partial<BranchRef> {
  reason: BaseReason;
  commit: string;
}

export interface NearestBase extends BaseCandidate {
  /** The published commits that the work builds on, newest first. None holds another. */
  starts: string[];
  /** Of the work, each before its parents. */
  commits: Commit[];
}

/**
 * The candidate whose merge base with `head` is the newest. Of several that hold it, the first. Asking git for a merge
 * base with them all would walk down to the oldest of them, while a list of what none holds ends with the work.
 */
export async function nearest(
  checkout: Checkout,
  head: string,
  candidates: BaseCandidate[],
): Promise<NearestBase | undefined> {
  const { git } = checkout.scratch;
  const [first, ...others] = candidates;
  if (!first) return undefined;
  const tips = candidates.map(({ commit }) => commit);
  const [commits, ofFirst] = await Promise.all([
    commitsBeyond(checkout, [head], tips),
    git.attempt(["merge-base", head, first.commit]),
  ]);
  const ids = new Set(commits.map(({ id }) => id));
  const edges = commits.length === 0 ? [head] : commits.flatMap(({ parents }) => parents.filter((id) => !ids.has(id)));
  // The list goes by dates, so a wrong clock can make it too long. A merge base is exact.
  const known = [...new Set(ofFirst && ids.has(ofFirst) ? [ofFirst] : edges)];
  const starts = known.length > 1 ? (await git.text(["merge-base", "--all", head, ...known])).split("\n") : known;
  const [newest] = starts;
  if (!newest) return undefined;
  const chosen = newest === ofFirst || others.length === 0 ? first : await firstHolding(checkout, newest, others, 1);
  return { ...chosen, starts, commits };
}

/** One of the candidates holds `commit`, most likely among the first `few`. Halving the rest takes few processes. */
export async function firstHolding<Each extends { commit: string }>(
  checkout: Checkout,
  commit: string,
  candidates: readonly Each[],
  few: number = candidates.length >> 1,
): Promise<Each> {
  if (candidates.length === 1) return candidates[0] as Each;
  const tips = candidates.slice(0, few).map((each) => each.commit);
  const isHeld = tips.includes(commit) || (await commitsBeyond(checkout, [commit], tips)).length === 0;
  return firstHolding(checkout, commit, isHeld ? candidates.slice(0, few) : candidates.slice(few));
}
