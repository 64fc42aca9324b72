// Closing a pull request and opening another, or replacing a token, must not clear a finding.
import type { Marker, Recalled } from "@demur/marker";
import type { Patch } from "@demur/scope";
import type { Diff } from "./change/diff.js";
import { MAX_DIFF_BYTES } from "./change/patches.js";
import { namesOf } from "./change/whole-change.js";
import type { Tracked } from "./findings/tracked.js";
import { stillCounts } from "./gate.js";
import type { Repository } from "./ports.js";
import type { Predecessor } from "./request.js";

const SHORTEST_TELLING_LINE = 10;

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
 * A test of whether an inherited finding's code is part of `change`. A branch's name may be used again for other work, so
 * a finding whose lines were edited, or that cites lines outside the change, is taken only along with its work.
 */
export function belongsToChange(
  change: Diff,
  head: string,
  repository: Repository,
): (bequest: Bequest, now: Tracked) => Promise<boolean> {
  const verdicts = new Map<string, boolean>();
  return async ({ marker, finding: { path } }, { finding, lines, event }) => {
    const isIntact = lines === "intact";
    if (isIntact ? change.touches(finding) : finding.leads?.some(({ isDestination }) => isDestination)) return true;
    if (isIntact ? event === "left-change" : !change.touches(finding)) return false;
    if (!marker) return true;
    // Its file may have had another name, which neither change shows.
    const formerName = path === finding.path ? [] : [path];
    const key = [marker.mergeBase, marker.head, formerName].join();
    if (!verdicts.has(key)) verdicts.set(key, await isSameWork(marker, { change, head, formerName }, repository));
    return verdicts.get(key) === true;
  };
}

/** Two changes to one file are the same work if one builds on the other, or both add or remove the same line there. */
async function isSameWork(
  earlier: Marker,
  { change, head, formerName }: { change: Diff; head: string; formerName: string[] },
  repository: Repository,
): Promise<boolean> {
  // What cannot be compared may be the same work.
  if ((await repository.ancestry(earlier.mergeBase, earlier.head)) === "unknown") return true;
  const paths = new Set([...change.patches.flatMap(namesOf), ...formerName]);
  const changes = await repository.compare(earlier.mergeBase, earlier.head);
  const shared = changes.filter((each) => namesOf(each).some((path) => paths.has(path)));
  if (shared.length === 0) return false;
  if ((await repository.ancestry(earlier.head, head)) === "ancestor") return true;
  const patches = await repository.patch(shared, MAX_DIFF_BYTES);
  const ours = new Set(change.patches.flatMap(tellingLinesOf));
  return patches === "too-large" || patches.flatMap(tellingLinesOf).some((line) => ours.has(line));
}

/** The added and removed lines that are more than a bracket or a keyword, each with its sign and no white space. */
function tellingLinesOf({ hunks }: Patch): string[] {
  const edited = hunks.flatMap(({ lines }) => lines.filter((line) => !line.startsWith(" ")));
  return edited.map((line) => line.replace(/\s/g, "")).filter(({ length }) => length > SHORTEST_TELLING_LINE);
}
