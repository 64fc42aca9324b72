// Which of the reviews that a clone remembers a piece of work goes on from. Commits count, and names do not.
import type { Marker, Recalled } from "@demur/marker";
import { verdictOfMarker } from "../gate.js";
import type { Repository } from "../ports.js";
import type { Predecessor } from "../request.js";
import { type ChangeEnds, isReadable, isRewriteOf } from "./same-work.js";

/** The last review of some branch. */
export interface Remembered {
  name: string;
  marker: Marker;
  /** It was stored under the name that this work has now. */
  isOwn?: boolean;
  /** If it read uncommitted changes, the commit that those lay on. */
  beneath?: string;
}

/** The author's own work, as it is now. */
export interface Work extends ChangeEnds {
  /** Each before its parents. */
  commits: readonly string[];
  formerTips(): Promise<FormerTips>;
}

/** The commits that the work's branch has been at. From an "amended" one, nothing but commits and amends led here. */
export type FormerTips = ReadonlyMap<string, "amended" | "left">;

/** Each costs a diff. The findings of those past this many still follow their lines. */
const MOST_REWRITES_TRIED = 5;

/**
 * The review whose reading, spend and findings the work continues: the nearest one of its commits, or the last one of
 * what it was before it was rewritten. `states` are newest first.
 */
export async function basisOf<State extends Remembered>(
  states: readonly State[],
  work: Work,
  repository: Repository,
): Promise<State | undefined> {
  const distances = new Map(work.commits.map((id, distance) => [id, distance]));
  const distanceOf = ({ marker }: State): number => distances.get(marker.head) ?? Number.POSITIVE_INFINITY;
  const isUnder = (commit: string): boolean => distances.has(commit) || commit === work.mergeBase;
  const ordered = states.toSorted((a, b) => Number(b.isOwn ?? false) - Number(a.isOwn ?? false));
  let formerTips: FormerTips | undefined;
  let tries = MOST_REWRITES_TRIED;
  for (const state of ordered) {
    const { marker, isOwn, beneath } = state;
    if (distances.has(marker.head)) return ordered.reduce((a, b) => (distanceOf(b) < distanceOf(a) ? b : a));
    const liesOnWork = beneath !== undefined && isUnder(beneath);
    if (isOwn && liesOnWork) return state;
    formerTips ??= await work.formerTips();
    const past = formerTips.get(beneath ?? marker.head);
    // An amend may replace every line, and is the same work all the same.
    const isAmended = past === "amended" && marker.mergeBase === work.mergeBase && marker.head !== work.mergeBase;
    if (isAmended && (isOwn || !beneath)) return state;
    if ((isOwn || liesOnWork || past) && tries-- > 0 && (await wasRewritten(state, work, repository))) return state;
  }
  return undefined;
}

async function wasRewritten(
  { marker, isOwn = false, beneath }: Remembered,
  work: Work,
  repository: Repository,
): Promise<boolean> {
  if (!beneath && (await repository.ancestry(marker.head, work.mergeBase)) === "ancestor") return false;
  // Two branches may share commits. What was uncommitted on one shows whether the other took its place.
  const earlier = { head: marker.head, mergeBase: beneath && !isOwn ? beneath : marker.mergeBase };
  // Where nothing is left to compare, a name is the best evidence there is, and forgetting is the worse mistake.
  return (await isReadable(earlier, repository)) ? isRewriteOf(earlier, work, repository) : isOwn;
}

/** The other reviews, for a run to take those findings from whose code the work holds. */
export function predecessorsAmong(states: readonly Remembered[], work: Pick<Work, "commits">): Predecessor[] {
  const commits = new Set(work.commits);
  return states.map(({ name, marker }) => ({
    name,
    marker,
    findings: marker.findings.map((finding): Recalled => {
      const { at = marker.head, state, dismissal = { by: name } } = finding;
      const dismissed = state === "dismissed" && { dismissedBy: dismissal.by, dismissalReason: dismissal.reason };
      return { finding, commit: at, ...dismissed };
    }),
    holds: commits.has(marker.head) ? "commits" : "lines",
  }));
}

/** The budget is for one piece of work. It starts again once the base has moved up to code that was paid for. */
export async function withBudgetFor(
  marker: Marker,
  { mergeBase }: ChangeEnds,
  repository: Repository,
): Promise<Marker> {
  if (marker.mergeBase === mergeBase || marker.spend.totalUsd === 0) return marker;
  const [hasGoneBack, ...hasLanded] = await Promise.all([
    repository.ancestry(mergeBase, marker.mergeBase),
    repository.ancestry(marker.head, mergeBase),
    repository.ancestry(mergeBase, marker.head),
  ]);
  const startsAgain = hasGoneBack !== "ancestor" && hasLanded.includes("ancestor");
  return startsAgain ? { ...marker, spend: { totalUsd: 0, passes: [] } } : marker;
}

/** Whether a review left nothing that blocks and nothing unread. */
export function hasPassed(marker: Marker): boolean {
  return verdictOfMarker(marker, marker.blocking ?? ["blocker"]) === "approve";
}
