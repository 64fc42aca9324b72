// Which of the reviews that a clone remembers a piece of work goes on from. Commits count, and names do not.
import type { Marker, Recalled, StoredFinding } from "@demur/marker";
import { withStanding } from "../findings/standing.js";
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
  formerTips?: FormerTips;
  /** Those of `commits` that an amend, a rebase or a cherry-pick seems to have made into one of the work's. */
  redoneAmong?(commits: readonly string[]): Promise<ReadonlySet<string>>;
}

/**
 * What became of a commit that the work's branch has been at. From a "reworked" one, only commits, amends and rebases led
 * here. A "replayed" one also had a commit that was redone and is still part of the work.
 */
export type FormerTip = "replayed" | "reworked" | "left";
export type FormerTips = ReadonlyMap<string, FormerTip>;

/** Each costs a diff. The findings of those past this many still follow their lines. */
const MOST_REWRITES_TRIED = 5;

/** What a review's change must have in common with the work, by what became of its commit. */
const EVIDENCE_NEEDED = { redone: "every-name", replayed: "nothing", reworked: "file", left: "line" } as const;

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
  const ordered = states.toSorted((a, b) => Number(b.isOwn ?? false) - Number(a.isOwn ?? false));
  const commitOf = ({ marker, beneath }: State): string => beneath ?? marker.head;
  let tries = MOST_REWRITES_TRIED;
  let redone: ReadonlySet<string> | undefined;
  for (const state of ordered) {
    const { marker, isOwn, beneath } = state;
    if (distances.has(marker.head)) return ordered.reduce((a, b) => (distanceOf(b) < distanceOf(a) ? b : a));
    const liesOnWork = beneath !== undefined && (distances.has(beneath) || beneath === work.mergeBase);
    if (isOwn && liesOnWork) return state;
    if (marker.head === work.mergeBase) continue;
    const past = work.formerTips?.get(commitOf(state));
    if ((isOwn || liesOnWork || past) && tries-- > 0 && (await wasRewritten(state, past, work, repository)))
      return state;
    // Asked last and only once, as it opens a commit for every state.
    redone ??= await work.redoneAmong?.(states.map(commitOf));
    if (redone?.has(commitOf(state)) && tries-- > 0 && (await wasRewritten(state, "redone", work, repository)))
      return state;
  }
  // With all the work in a stash, the last review had nothing to read. It still knows what was spent.
  return ordered.find(
    ({ isOwn, marker }) => isOwn && marker.head === work.mergeBase && marker.mergeBase === work.mergeBase,
  );
}

async function wasRewritten(
  { marker, isOwn = false, beneath }: Remembered,
  past: keyof typeof EVIDENCE_NEEDED | undefined,
  work: Work,
  repository: Repository,
): Promise<boolean> {
  // Two branches may share commits. What was uncommitted on one shows whether the other took its place.
  const uncommitted = beneath && !isOwn ? { head: marker.head, mergeBase: beneath } : undefined;
  const needed = uncommitted ? "every-file" : EVIDENCE_NEEDED[past ?? "left"];
  if (needed === "nothing") return true;
  // An amend may replace every line, and is the same work all the same.
  if (!uncommitted && past === "reworked" && marker.mergeBase === work.mergeBase) return true;
  const earlier = uncommitted ?? marker;
  const [toBase, canCompare] = await Promise.all([
    repository.ancestry(marker.head, work.mergeBase),
    isReadable(earlier, repository),
  ]);
  if (!beneath && toBase === "ancestor") return false;
  // Where nothing is left to compare, a name is the best evidence there is, and forgetting is the worse mistake.
  if (!canCompare) return isOwn;
  return isRewriteOf(earlier, work, needed, repository);
}

/** The other reviews, for a run to take those findings from whose code the work holds. */
export function predecessorsAmong(states: readonly Remembered[], work: Pick<Work, "commits">): Predecessor[] {
  const commits = new Set<string | undefined>(work.commits);
  return states.flatMap(({ name, marker }): Predecessor[] => {
    const recalled = (finding: StoredFinding): Recalled => {
      const { at: commit = marker.head, state, dismissal = state === "dismissed" ? { by: name } : undefined } = finding;
      return { finding, commit, dismissedBy: dismissal?.by, dismissalReason: dismissal?.reason };
    };
    const { findings } = marker;
    if (commits.has(marker.head)) return [{ name, marker, findings: findings.map(recalled), holds: "commits" }];
    // That branch went on without this one, so a fix that it made since need not be here.
    const asRaised = (finding: StoredFinding): StoredFinding =>
      finding.state === "fixed" && !finding.fixedBy && !commits.has(finding.fixedIn)
        ? withStanding(finding, { kind: "open", due: "lines" })
        : finding;
    const raisedHere = findings.filter(({ raisedAt }) => commits.has(raisedAt)).map(asRaised);
    return [
      { name, marker, findings: raisedHere.map(recalled), holds: "commits" },
      { name, marker, findings: findings.map(recalled), holds: "lines" },
    ];
  });
}

/**
 * The budget is for one piece of work. It starts again once the base has moved up to code that was paid for, by a merge
 * or by a squash. A base that a person named among the reviewed commits only narrows the view.
 */
export async function withBudgetFor(
  marker: Marker,
  work: Work & { isBaseNamed?: boolean },
  repository: Repository,
): Promise<Marker> {
  // Rebased work keeps its spend. Where the reflog shows the rebase, git need not be asked for any ancestry.
  const wasRebased = work.formerTips?.get(marker.head) === "replayed" && !work.commits.includes(marker.head);
  if (wasRebased || marker.mergeBase === work.mergeBase || marker.spend.totalUsd === 0) return marker;
  const leadsTo = async (older: string, newer: string): Promise<boolean> =>
    (await repository.ancestry(older, newer)) === "ancestor";
  if (!(await leadsTo(marker.head, work.head)) || (await leadsTo(work.mergeBase, marker.mergeBase))) return marker;
  const hasLanded =
    (!work.isBaseNamed && (await leadsTo(work.mergeBase, marker.head))) ||
    ((await isReadable(marker, repository))
      ? !(await isRewriteOf(marker, work, "file", repository))
      : await leadsTo(marker.head, work.mergeBase));
  return hasLanded ? { ...marker, spend: { totalUsd: 0, passes: [] } } : marker;
}

/** Whether a review left nothing that blocks and nothing unread. */
export function hasPassed(marker: Marker): boolean {
  return verdictOfMarker(marker, ["blocker"]) === "approve";
}
