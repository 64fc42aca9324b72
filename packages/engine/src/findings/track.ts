import type { Recalled, StoredFinding } from "@demur/marker";
import type { LineRange } from "@demur/scope";
import type { HeadFile, HeadFiles } from "../change/head-files.js";
import { anchorOf, reanchored, stillMissing } from "./anchor.js";
import { codeOf } from "./code-lines.js";
import { followFix } from "./fixed-by.js";
import { alongTrail, type Located, relocate } from "./locate.js";
import { countCopies, placePutBack } from "./put-back.js";
import type { Reach } from "./reach.js";
import { commentsCount, type Search } from "./same-code.js";
import { MODEL_SOURCE, OVERFLOW_SOURCE, SETTINGS_SOURCE } from "./sighting.js";
import { enclosingRange, isWithin, likenessOf, surroundingsOf } from "./surroundings.js";
import type { ChangedLine, Trail } from "./trail.js";

/** An earlier finding, moved to the reviewed head. */
export interface Tracked extends Omit<Recalled, "commit" | "pruned"> {
  /** For a fixed finding, "unchanged" means that its lines are back. */
  lines: "unchanged" | "edited";
  /** Why it is to be read again: its lines were edited, or other code was. Only for the latter must the fix be quoted. */
  recheck?: "lines" | "nearby";
  /** Nothing took the place of its lines, so they may have gone elsewhere and been edited on the way. */
  deleted?: boolean;
  /** The last review had it open, and a person has dismissed it since. */
  justDismissed?: boolean;
  /** Present for a finding that is or may be dismissed, and whose file is there. */
  dismissed?: {
    /** The symbol around its lines, unless they reach into several. */
    within?: string;
    /** The hash of the definition around it: now, and as the person saw it. */
    definition: string;
    definitionSeen: string;
  };
  /** What happened since it was raised, as far as that is known, and what of that is within its reach. */
  evidence?: {
    trail: Trail;
    changed: ChangedLine[];
    /** `trail` does not show what became of its lines: the old commit is gone, or they were edited before it. */
    isPlaceLost: boolean;
  };
}

export interface Tracking extends Search {
  /** Absent where a fix must be in the cited lines. */
  reach?: Reach;
  /** The findings come from the newest review, and not from older or damaged state. */
  isCurrent: boolean;
}

/** Moves findings that refer to one commit to the head, and tells which of them a push may have fixed or brought back. */
export function track(recalled: readonly Recalled[], tracking: Tracking): Tracked[] {
  const { trail, files } = tracking;
  const findings = recalled.map((each) => completed(each, trail));
  const along = alongTrail(findings, trail, files);
  // A finding whose lines were fixed stays where that was, and must not take the lines of an open twin.
  const standing = findings.flatMap((finding, index) => (hasLines(finding) ? [index] : []));
  const relocated = relocate(
    standing.flatMap((index) => findings[index] ?? []),
    standing.flatMap((index) => along[index] ?? []),
    tracking,
  );
  const places = new Map(standing.map((index, at) => [index, relocated[at]]));

  return recalled.flatMap(({ commit: _commit, pruned, ...known }, index) => {
    const [finding, place] = [findings[index], places.get(index) ?? along[index]];
    if (!finding || !place) return [];
    const isDismissed = known.dismissedBy !== undefined && finding.state !== "fixed";
    const moved =
      finding.state === "fixed"
        ? moveFixed(finding, place, tracking)
        : moveOpen(
            finding,
            place,
            { isPruned: pruned === true && !isDismissed, isReopened: !isDismissed && wasDismissed(finding) },
            tracking,
          );
    const tracked = { ...known, ...moved, deleted: place.deleted };
    if (!isDismissed && !(known.mayBeDismissed && wasDismissed(finding))) return [tracked];
    const dismissed = asDismissed(tracked, finding, tracking.isCurrent && !pruned, tracking);
    return [isDismissed ? dismissed : { ...dismissed, recheck: tracked.recheck }];
  });
}

/** An open finding keeps what a person accepted while its thread cannot be read. */
export function wasDismissed({ state, accepted }: StoredFinding): boolean {
  return state === "dismissed" || accepted !== undefined;
}

/** `before` is the finding as it was stored. */
function asDismissed(tracked: Tracked, before: StoredFinding, isCurrent: boolean, { trail, files }: Tracking): Tracked {
  const { finding } = tracked;
  const isPending = before.awaits === "resolved" && !trail.patchAt(finding.path);
  const justDismissed = isCurrent && (!wasDismissed(before) || isPending);
  // A dismissal stands whatever is edited later. Only a recheck that was due when it was made is still carried out.
  const recheck = justDismissed || (before.awaits && before.awaits !== "push") ? tracked.recheck : undefined;
  const file = files.get(finding.path);
  if (!file) return { ...tracked, recheck, justDismissed };

  const hashAround = (version: HeadFile, range: LineRange): string =>
    codeOf(version).hash(enclosingRange(version, range));
  const definition = hashAround(file, finding);
  const lastReviewed = (): string => {
    if (!trail.historyLost) return hashAround(trail.oldFile(trail.pathNow(before.path)), before);
    return before.surroundings && likenessOf(file, finding, before.surroundings).whole ? definition : "";
  };
  // Resolving starts no run, so a push can take a guard away before any run has seen the dismissal.
  const sawAttempt = justDismissed && tracked.lines === "edited";
  const definitionSeen = sawAttempt ? definition : (before.accepted?.definition ?? lastReviewed());
  const [first, last] = [finding.start, finding.end].map((line) => file.symbolAt(line));
  const within = first === last ? first : undefined;
  return { ...tracked, recheck, justDismissed, dismissed: { within, definition, definitionSeen } };
}

type Moved = Pick<Tracked, "finding" | "lines" | "recheck">;

function hasLines({ state, fixedBy, source, missing }: StoredFinding): boolean {
  return (state !== "fixed" || fixedBy !== undefined) && source !== OVERFLOW_SOURCE && missing !== "file";
}

/** Gives a finding what earlier versions did not store, or a marker had no room for. */
function completed({ finding, commit }: Recalled, trail: Trail): StoredFinding {
  const canTell = !trail.historyLost && !finding.awaitsRecheck && hasLines(finding);
  const old = !finding.surroundings && canTell ? trail.oldFile(trail.pathNow(finding.path)) : undefined;
  const surroundings = old && old.lines.length >= finding.end ? surroundingsOf(old, finding) : finding.surroundings;
  const related = finding.related?.map((path) => trail.pathNow(path));
  return { ...finding, surroundings, related, raisedAt: finding.raisedAt ?? commit };
}

function moveOpen(
  finding: StoredFinding,
  place: Located,
  { isPruned, isReopened }: Record<"isPruned" | "isReopened", boolean>,
  { trail, files, reach }: Tracking,
): Moved {
  if (finding.source === OVERFLOW_SOURCE) return { finding, lines: "unchanged" };
  // A suggestion was checked against the lines as they stood, white space and all.
  const suggestion = trail.isAdded(place) ? undefined : finding.suggestion;
  const moved = { ...atPlace(finding, place, files), suggestion };
  if (!moved.awaitsRecheck) {
    // Its marks are the only record of what was there before, so they are kept for as long as a recheck is due.
    const surroundings = finding.surroundings && { ...finding.surroundings, code: moved.surroundings?.code };
    const asKnown = { ...moved, surroundings };
    const isDue =
      finding.source === MODEL_SOURCE &&
      reach &&
      (finding.awaits === "nearby" || isReopened || reach.changesFor(asKnown).length > 0);
    if (!isDue) return { finding: moved, lines: "unchanged" };
    // The marks of a definition that its lines have left would send the next run to look for them there.
    const file = files.get(moved.path);
    const hasLeft = file && surroundings && !isWithin(file, moved.start, surroundings.symbol);
    return { finding: hasLeft ? moved : asKnown, lines: "unchanged", recheck: "nearby" };
  }
  // Fixed findings are the first that a marker drops, and rechecking one on every run would never end.
  if (isPruned) {
    return {
      finding: { ...moved, awaitsRecheck: undefined, state: "fixed", copies: countCopies(moved, files) },
      lines: "edited",
    };
  }
  // Asking again about the same code would let re-runs and idle pushes wear a finding down.
  const isAnswered = finding.awaits === "push" && !editsExistingCode(trail, commentsCount(finding));
  return { finding: { ...moved, suggestion: undefined }, lines: "edited", recheck: isAnswered ? undefined : "lines" };
}

/** Wherever a defect has gone, it is in a file that was there before this push. */
function editsExistingCode(trail: Trail, countsComments: boolean): boolean {
  const isEdited = (path: string): boolean => countsComments || trail.changedLines(path).length > 0;
  return trail.historyLost || trail.patches.some(({ path, before }) => before && isEdited(path));
}

/** A finding at its new place, awaiting a recheck unless its lines are as they were. */
function atPlace(finding: StoredFinding, { kind, path, start, end }: Located, files: HeadFiles): StoredFinding {
  const file = files.get(path);
  if (finding.missing === "file" && stillMissing(finding, file)) return { ...finding, path, awaitsRecheck: undefined };
  const moved = { ...finding, path, start, end, ...file?.clamp({ start, end }) };
  // A settings file can be mended far from the line where it went wrong, so its check always has the last word.
  const stands = kind === "unchanged" && finding.source !== SETTINGS_SOURCE && file && stillMissing(moved, file);
  if (stands) return reanchored(finding, { ...anchorOf(file, moved), missing: finding.missing });
  return { ...moved, awaitsRecheck: true };
}

function moveFixed(finding: StoredFinding, place: Located, { trail, files }: Tracking): Moved {
  const { fixedBy: fix } = finding;
  const now = {
    path: place.path,
    ...(files.get(place.path)?.clamp(place) ?? { start: finding.start, end: finding.end }),
  };
  if (fix) {
    const moved = atPlace(finding, place, files);
    const fixedBy = followFix({ ...finding, fixedBy: fix }, now, trail, files);
    if (!fixedBy) return { finding: moved, lines: "edited", recheck: moved.awaitsRecheck ? "lines" : "nearby" };
    // Where its own lines were edited too, the fix may have needed both.
    const isBack = finding.awaitsRecheck && !moved.awaitsRecheck;
    return { finding: { ...moved, fixedBy }, lines: isBack ? "unchanged" : "edited" };
  }

  // A check finds its own findings again.
  const back = finding.source === MODEL_SOURCE && placePutBack(finding, now, trail, files);
  if (back)
    return { finding: atPlace(finding, { ...back, kind: "unchanged", deleted: false }, files), lines: "unchanged" };
  const moved = { ...finding, ...now };
  return { finding: { ...moved, copies: countCopies(moved, files) }, lines: "edited" };
}
