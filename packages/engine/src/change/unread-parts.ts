import type { UnreadParts } from "@demur/marker";
import { type Edit, editsOf, type Hunk, type LineRange, moveRange, overlaps, type Patch } from "@demur/scope";
import { merged, widened } from "./line-ranges.js";

interface Readable {
  /** By path. */
  readable: ReadonlyMap<string, Patch>;
}

/** What is left to read of a patch: lines of the head version, and removed lines of the old one. */
export interface Remainder {
  lines: LineRange[];
  removed: LineRange[];
}

/** A part of a file that one pass was given. */
export interface Part extends LineRange {
  path: string;
  /** Its removed lines, in the old version. */
  removed?: LineRange;
}

/** Shown around an edit to what was already read, as the patch against the merge base may not show the edit itself. */
const LINES_AROUND_EDIT = 20;
/** A file with more holes than this is read whole again, which keeps the marker small. */
const MAX_RANGES = 50;

/**
 * What the last run left unread of `whole`, and what `since` has changed after it. Both runs must have compared the
 * file with the same old version.
 */
export function remainderOf(whole: Patch, unread: UnreadParts, since: readonly Hunk[]): Remainder {
  const edits = editsOf(since);
  const moved = unread.lines.map((lines) => moveRange(lines, edits));
  const edited = merged(edits.map((edit) => widened(newLinesOf(edit), LINES_AROUND_EDIT)));
  const placesOfRemovals = unread.removed ? edited : [...moved, ...edited];
  const removed = editsOf(whole.hunks)
    .filter((edit) => edit.removed.length > 0 && placesOfRemovals.some((place) => overlaps(place, newLinesOf(edit))))
    .map(({ oldStart, removed }) => ({ start: oldStart, end: oldStart + removed.length - 1 }));
  return { lines: merged([...moved, ...edited]), removed: merged([...(unread.removed ?? []), ...removed]) };
}

/**
 * What to remember of the files that were read only in part. Nothing is remembered of a file whose parts were all read
 * but which is still owed, as some pass over all of it failed.
 */
export function unreadPartsOf(
  outcomes: readonly { pass: { parts?: readonly Part[] }; failure?: unknown }[],
  { whole, scoped }: { whole: Readable; scoped: Readable & { remainders: ReadonlyMap<string, Remainder> } },
  owed: readonly { path: string }[],
): UnreadParts[] | undefined {
  const all = outcomes.flatMap(({ pass }) => pass.parts ?? []);
  const failed = new Set(outcomes.flatMap(({ pass, failure }) => (failure && pass.parts) || []));
  const begun = new Set([
    ...scoped.remainders.keys(),
    ...all.filter((part) => !failed.has(part)).map(({ path }) => path),
  ]);

  const unread = owed
    .filter(({ path }) => begun.has(path))
    .flatMap(({ path }): UnreadParts[] => {
      const planned = all.filter((part) => part.path === path);
      const parts = planned.filter((part) => failed.has(part));
      const left =
        planned.length > 0
          ? { lines: parts, removed: parts.flatMap(({ removed }) => removed ?? []) }
          : scoped.remainders.get(path);
      const [lines, removed] = [merged(left?.lines ?? []), merged(left?.removed ?? [])];
      if (lines.length + removed.length === 0 || lines.length + removed.length > MAX_RANGES) return [];
      // A patch since the last review numbers its removed lines by that head, which the next run does not compare with.
      const isSinceMergeBase = scoped.readable.get(path)?.before?.id === whole.readable.get(path)?.before?.id;
      return [isSinceMergeBase ? { path, lines, removed } : { path, lines }];
    });
  return unread.length > 0 ? unread : undefined;
}

/** With the line that follows them, which is where a bare removal is shown. */
function newLinesOf({ newStart, added }: Edit): LineRange {
  return { start: newStart, end: newStart + added.length };
}
