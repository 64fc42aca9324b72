import { hashLines } from "@demur/fingerprint";
import type { StoredFinding } from "@demur/marker";
import { type Edit, editsOf, type LineRange, overlaps, type Patch } from "@demur/scope";
import type { HeadFile } from "../change/head-files.js";
import { codeOf, hasWord, isBlank } from "./code-lines.js";
import { surroundingsOf } from "./surroundings.js";

/** The lines that hold a finding open, and how to know them again. */
export type Anchor = Pick<StoredFinding, "path" | "start" | "end" | "hashes" | "missing" | "surroundings">;

const MAX_HASHES = 4;

/**
 * Anchors a finding to `range`, widened where those lines alone could not show that it was fixed. `patch` is what the
 * pass was shown, and `whole` the file's whole change.
 */
export function anchorAt(
  path: string,
  range: LineRange,
  file: HeadFile | undefined,
  patch?: Patch,
  whole?: Patch,
): Anchor {
  if (!file || isBlank(file.lines)) return { path, start: range.start, end: range.end, hashes: [], missing: "file" };

  const cited = file.clamp(range);
  const beside = gapBeside(cited, patch);
  // The change's own lines can be at fault themselves. Widened, they would count as edited whenever a neighbour is.
  const isOneSided =
    (beside === cited.start && beside > 1) || (beside === cited.end + 1 && beside <= file.lines.length);
  const gap = isOneSided && citesAdded(cited, whole) ? undefined : beside;
  if (gap === undefined && !isBlank(file.slice(cited))) return anchorOf(file, cited);

  // Blank lines hash to nothing, and restored code often ends in the same bracket as the line before the gap.
  const code = codeOf(file).lines;
  let start = Math.min(cited.start, (gap ?? cited.start) - 1);
  let end = Math.max(cited.end, gap ?? cited.end);
  while (start >= 1 && !hasWord(code[start - 1])) start--;
  while (end <= file.lines.length && !hasWord(code[end - 1])) end++;

  const missing = start < 1 ? "top" : end > file.lines.length ? "bottom" : undefined;
  return { ...anchorOf(file, file.clamp({ start, end })), missing };
}

export function anchorOf(file: HeadFile, { start, end }: LineRange): Anchor {
  const range = { start, end };
  return {
    path: file.path,
    ...range,
    hashes: [hashLines(file.path, file.slice(range))],
    surroundings: surroundingsOf(file, range),
  };
}

/** Moves a finding to a new anchor. Its older hashes stay, the first one always, so that an undo is recognized. */
export function reanchored(finding: StoredFinding, anchor: Anchor): StoredFinding {
  const all = [...new Set([...anchor.hashes, ...finding.hashes])];
  const hashes = all.length > MAX_HASHES ? [...all.slice(0, MAX_HASHES - 1), ...all.slice(-1)] : all;
  const { path, start, end, missing, surroundings } = anchor;
  return { ...finding, path, start, end, missing, hashes, surroundings, awaitsRecheck: undefined, copies: undefined };
}

/** Whether what a finding called missing, at an end of its file or the file itself, still is. */
export function stillMissing({ missing, start, end }: Omit<Anchor, "hashes">, file: HeadFile | undefined): boolean {
  const lines = file?.lines ?? [];
  if (missing === "top") return isBlank(lines.slice(0, start - 1));
  if (missing === "bottom") return isBlank(lines.slice(end));
  return missing === undefined || isBlank(lines);
}

/** Every place in `file` where a finding's lines stand, in any form in which the defect was seen. */
export function copiesOf(finding: StoredFinding, file: HeadFile | undefined): LineRange[] {
  if (finding.missing === "file") return stillMissing(finding, file) ? [{ start: 1, end: 1 }] : [];
  const ranges = finding.hashes.flatMap((hash) => file?.find(hash) ?? []);
  return ranges.filter((range) => stillMissing({ ...finding, ...range }, file));
}

/** The line after a removal that `range` touches, unless the range cites added code. */
function gapBeside(range: LineRange, patch: Patch | undefined): number | undefined {
  const near = editsIn(patch).filter(({ newStart, added }) =>
    overlaps(
      range,
      added.length > 0 ? { start: newStart, end: newStart + added.length - 1 } : { start: newStart - 1, end: newStart },
    ),
  );
  return near.every(({ added }) => added.length === 0) ? near[0]?.newStart : undefined;
}

function citesAdded(range: LineRange, patch: Patch | undefined): boolean {
  return editsIn(patch).some(
    ({ newStart, added }) => added.length > 0 && overlaps(range, { start: newStart, end: newStart + added.length - 1 }),
  );
}

const knownEdits = new WeakMap<Patch, Edit[]>();

/** Worked out once for a patch, however many findings lie in it. */
function editsIn(patch: Patch | undefined): Edit[] {
  if (!patch) return [];
  const edits = knownEdits.get(patch) ?? editsOf(patch.hunks);
  knownEdits.set(patch, edits);
  return edits;
}
