// Closing a pull request and opening another, or replacing a token, must not clear a finding.
import type { Marker, Recalled } from "@demur/marker";
import type { Diff } from "./change/diff.js";
import { namesOf } from "./change/whole-change.js";
import type { Tracked } from "./findings/tracked.js";
import { stillCounts } from "./gate.js";
import type { Repository } from "./ports.js";
import type { Predecessor } from "./request.js";

/** An open finding of a predecessor, with the marker that held it. */
export interface Bequest extends Recalled {
  marker?: Marker;
}

/** The predecessors' open findings that are not among `own`. Their threads stay behind. */
export function bequestsOf(predecessors: readonly Predecessor[], own: readonly Recalled[]): Bequest[] {
  const decided = new Set(own.map(({ finding }) => finding.fingerprint));
  return predecessors.flatMap(({ name, findings, marker }) => {
    const undecided = findings.filter(({ finding }) => !decided.has(finding.fingerprint));
    for (const { finding } of undecided) decided.add(finding.fingerprint);
    return undecided.filter(stillCounts).map(({ finding, commit }) => ({
      finding: { ...finding, state: "open", accepted: undefined, dismissal: undefined, inheritedFrom: name },
      commit,
      marker,
    }));
  });
}

/**
 * A test of whether an inherited finding's code is part of `change`. A branch's name may be used again for other work. A
 * finding may also cite lines that neither change wrote, and then it goes with the work: the two must share a file.
 */
export function belongsToChange(
  change: Diff,
  repository: Repository,
): (tracked: Tracked, marker: Marker | undefined) => Promise<boolean> {
  const paths = new Set(change.patches.flatMap(namesOf));
  const sharing = new Map<Marker, boolean>();

  async function sharesFile({ mergeBase, head }: Marker): Promise<boolean> {
    // What cannot be compared may be the same work.
    if ((await repository.ancestry(mergeBase, head)) === "unknown") return true;
    return (await repository.compare(mergeBase, head)).flatMap(namesOf).some((path) => paths.has(path));
  }

  return async ({ finding, lines, event }, marker) => {
    if (change.touches(finding)) return true;
    if (lines !== "intact") return finding.leads?.some(({ isDestination }) => isDestination) ?? false;
    if (event === "left-change") return false;
    if (!marker) return true;
    if (!sharing.has(marker)) sharing.set(marker, await sharesFile(marker));
    return sharing.get(marker) === true;
  };
}
