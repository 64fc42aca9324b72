import type { FileChange, Patch } from "./change.js";

export interface DeltaInput {
  /** The pull request as it was reviewed: old merge base to old head. */
  reviewed: readonly FileChange[];
  /** The pull request now: merge base to head. */
  current: readonly Patch[];
  /** Old head to head. After a merge from the base, it holds other people's changes too. */
  between: readonly FileChange[];
  /** Whether the earlier review left a path unread. Such a file is read whole, under whatever name it has now. */
  wasUnread?: (path: string) => boolean;
  /** Makes the patch of each change, in order. Called once. */
  patch: (changes: FileChange[]) => Promise<Patch[]>;
}

type Decision =
  | { read: "nothing" }
  | { read: "whole"; patch: Patch }
  | { read: "between"; change: FileChange }
  | { read: "whole-if-different"; patch: Patch; change: FileChange };

/**
 * What the author changed since the reviewed head. It compares each file's patch then and now rather than walking
 * commits, so merges, rebases and squashes all come out the same.
 */
export async function selectDelta(input: DeltaInput): Promise<Patch[]> {
  const decisions = decide(input);
  const needed = decisions.flatMap((decision) => ("change" in decision ? [decision.change] : []));
  const patches = await input.patch(needed);
  const patchOf = new Map(needed.map((change, index) => [change, patches[index]]));

  return decisions.flatMap((decision): Patch[] => {
    if (decision.read === "nothing") return [];
    if (decision.read === "whole") return [decision.patch];
    const made = patchOf.get(decision.change);
    if (!made) throw new Error(`No patch was made for ${decision.change.path}.`);
    if (decision.read === "between") return [made];
    return samePatch(made, decision.patch) ? [] : [decision.patch];
  });
}

function decide({ reviewed, current, between, wasUnread = () => false }: DeltaInput): Decision[] {
  const reviewedAt = new Map(reviewed.map((change) => [change.path, change]));
  const betweenAt = new Map(between.map((change) => [change.path, change]));
  const currentPaths = new Set(current.map((patch) => patch.path));

  const kept = current.map((patch): Decision => {
    const step = betweenAt.get(patch.path);
    const earlier = reviewedAt.get(step?.oldPath ?? patch.path);
    if (!earlier || wasUnread(earlier.path) || wasUnread(patch.path)) return { read: "whole", patch };
    if (earlier.before?.id !== patch.before?.id) return { read: "whole-if-different", patch, change: earlier };
    if (step) return { read: "between", change: step };
    // A file can be renamed since the reviewed head, yet be too unlike the merge base's to count as renamed from there.
    return earlier.after?.id === patch.after?.id ? { read: "nothing" } : { read: "whole", patch };
  });

  // A revert leaves the pull request's own diff, so it shows only between the heads.
  const reverted = between.flatMap((step): Decision[] => {
    const earlier = reviewedAt.get(step.oldPath ?? step.path);
    const isRevert = earlier && !currentPaths.has(step.path) && step.after?.id === earlier.before?.id;
    return isRevert && !wasUnread(earlier.path) ? [{ read: "between", change: step }] : [];
  });
  return [...kept, ...reverted];
}

/** Context counts and line numbers do not: a patch that lands among different code needs another look. */
function samePatch(a: Patch, b: Patch): boolean {
  const text = (patch: Patch): string => JSON.stringify(patch.hunks.map((hunk) => hunk.lines));
  return a.binary === b.binary && a.after?.kind === b.after?.kind && text(a) === text(b);
}
