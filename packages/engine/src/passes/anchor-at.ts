import { type Anchor, anchorAround, anchorOf, isBlank, type SourceText } from "@demur/fingerprint";
import { type Edit, editsOf, type LineRange, overlaps, type Patch } from "@demur/scope";

/**
 * Anchors a finding to `range`, widened where those lines alone could not show that it was fixed. `patch` is what the
 * pass was shown, and `whole` the file's whole change.
 */
export function anchorAt(
  path: string,
  range: LineRange,
  file: SourceText | undefined,
  patch?: Patch,
  whole?: Patch,
): Anchor {
  if (!file || isBlank(file.lines)) return { path, start: range.start, end: range.end, hashes: [], missing: "file" };

  const cited = file.clamp(range);
  const beside = gapBeside(cited, patch);
  // The change's own lines can be at fault themselves. Widened, they would count as edited whenever a neighbour is.
  const isOneSided =
    (beside === cited.start && beside > 1) || (beside === cited.end + 1 && beside <= file.lines.length);
  const gap = isOneSided && editsAt(cited, whole).some(({ added }) => added.length > 0) ? undefined : beside;
  if (gap === undefined && !isBlank(file.slice(cited))) return anchorOf(file, cited);
  return anchorAround(file, {
    start: Math.min(cited.start, (gap ?? cited.start) - 1),
    end: Math.max(cited.end, gap ?? cited.end),
  });
}

/** The line after a removal that `range` touches, unless the range cites added code. */
function gapBeside(range: LineRange, patch: Patch | undefined): number | undefined {
  const near = editsAt(range, patch);
  return near.every(({ added }) => added.length === 0) ? near[0]?.newStart : undefined;
}

/** Worked out once for a patch, however many findings lie in it. */
const knownEdits = new WeakMap<Patch, Edit[]>();

/** The edits that added one of these lines, or only removed lines beside one. */
function editsAt(range: LineRange, patch: Patch | undefined): Edit[] {
  if (!patch) return [];
  const edits = knownEdits.get(patch) ?? editsOf(patch.hunks);
  knownEdits.set(patch, edits);
  return edits.filter(({ newStart: start, added }) =>
    overlaps(range, added.length > 0 ? { start, end: start + added.length - 1 } : { start: start - 1, end: start }),
  );
}
