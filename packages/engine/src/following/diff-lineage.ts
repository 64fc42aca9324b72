import { type Anchor, isBlank, isWithin } from "@demur/fingerprint";
import { type Edit, type LineRange, moveRange } from "@demur/scope";
import type { Diff } from "../change/diff.js";
import { countIn, type Heir, isWrittenBy, type Lineage, type Whereabouts } from "./lineage.js";

/**
 * Lineage by `push`, the diff since the anchors' commit. `change` is the diff since the merge base. `sinceMade` gives the
 * diff since an anchor was first made, which tells a copy of an earlier push from a twin.
 */
export function diffLineage(
  push: Diff,
  change: Diff = push,
  sinceMade: (anchor: Anchor) => Diff | undefined = (): Diff => push,
): Lineage {
  const changed = [...new Set([...push.headFiles, ...change.headFiles])];
  return {
    before: ({ path }) => push.oldFile(push.pathNow(path)),
    along: (anchor) => along(anchor, push),
    filesFor: ({ vacated }) => (vacated ? push.headFiles : changed),
    descends(heir: Heir): boolean {
      const { anchor, copiesIn, file, path, isHome } = heir;
      // Copies are counted, since a diff may take either of two equal lines for the added one.
      const symbol = file.symbolAt(heir.start);
      const own = Number(!anchor.vacated && isHome && heir.sameDefinition);
      const isGainedIn = (diff: Diff): boolean =>
        countIn(file, symbol, copiesIn) > countIn(diff.oldFile(path), symbol, copiesIn) - own;
      const isOwnDefinition = isHome || (heir.sameDefinition && heir.definitionLeft);
      if (isOwnDefinition && isGainedIn(push)) return true;
      // A line that the base holds is nobody's copy.
      if (!isHome && !isWrittenBy(change, heir)) return false;
      if (isGainedIn(push)) return !anchor.vacated || isOneMore(push, heir);
      if (anchor.vacated) return false;
      const origin = sinceMade(anchor);
      if (origin && isGainedIn(origin)) return true;
      // A copy that is older than the anchor needs more in common with it than being at the top level.
      const isLikely = heir.long || heir.shared > 0 || symbol !== "";
      return !isHome && isLikely && (!origin || heir.from.kind === "gone");
    },
  };
}

/** A twin that only moves is gained in one place, and lost in another. */
function isOneMore(push: Diff, { copiesIn }: Heir): boolean {
  const gains = push.patches.map(
    ({ path }) => copiesIn(push.files.get(path)).length - copiesIn(push.oldFile(path)).length,
  );
  return gains.reduce((sum, gain) => sum + gain, 0) > 0;
}

function along(anchor: Anchor, push: Diff): Whereabouts {
  const { verbatim, surroundings } = anchor;
  const path = push.pathNow(anchor.path);
  const file = push.files.get(path);
  const { touchedBy, ...moved } = moveRange(anchor, push.editsAt(path));
  if (!file) return { kind: "gone", at: { path, start: anchor.start, end: anchor.end } };
  if (push.editsAt(path).length === 0) return { kind: "intact", at: { path, ...file.clamp(moved) } };

  const symbol = surroundings?.symbol;
  const definition = file.definitionOf(symbol);
  if (touchedBy.some((edit) => !push.keepsCode(path, edit, verbatim))) {
    const sides = touchedBy.map((edit) => push.significant(path, edit, verbatim));
    const removed = new Set(sides.flatMap((side) => side.removed));
    const isReplaced = sides.some(({ added }) => added.some((code) => code !== "" && !removed.has(code)));
    return { kind: isReplaced && (definition || !symbol) ? "edited" : "gone", at: { path, ...file.clamp(moved) } };
  }
  const at = { path, ...file.clamp(relaid(anchor, moved, touchedBy, push)) };
  if (anchor.vacated || !surroundings) return { kind: "intact", at };
  const isCommentedOut = isBlank(file.slice(at, file.significant(verbatim)));
  // A diff pairs equal lines wherever they are, such as a `return true;` with that of a function added below.
  const hasStrayed = symbol && !isWithin(file.symbolAt(at.start), symbol);
  return { kind: isCommentedOut || hasStrayed ? "gone" : "intact", at };
}

/** A formatter's edit can span a whole file. It keeps the order of the characters, so counting them finds the lines. */
function relaid(anchor: Anchor, moved: LineRange, edits: readonly Edit[], push: Diff): LineRange {
  const lineOf = (line: number, edge: keyof LineRange): number => {
    const edit = edits.find(({ oldStart, removed }) => oldStart <= line && line < oldStart + removed.length);
    if (!edit) return moved[edge];
    const { removed, added } = push.significant(push.pathNow(anchor.path), edit, anchor.verbatim);
    const passed = removed.slice(0, line - edit.oldStart + Number(edge === "end"));
    let left = passed.reduce((sum, { length }) => sum + length, Number(edge === "start"));
    let reached = edit.newStart;
    for (const { length } of added) {
      left -= length;
      if (left <= 0) break;
      reached++;
    }
    return reached;
  };
  return { start: lineOf(anchor.start, "start"), end: lineOf(anchor.end, "end") };
}
