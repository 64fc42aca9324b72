import { hashLines, type Lines } from "./line-hash.js";
import type { SourceText } from "./source-text.js";
import { type Surroundings, surroundingsOf } from "./surroundings.js";
import { hasWord, isBlank } from "./text.js";

/** Some lines of a file, and how to know them again. It is plain data, to be stored. */
export interface Anchor extends Lines {
  path: string;
  /** A hash of the lines for each wording that they have had, newest first. */
  hashes: string[];
  /** For each of `hashes`, that of the significant text alone. Where there is none, spaces in strings go unnoticed. */
  exact?: string[];
  surroundings?: Surroundings;
  /** An edit of a comment is an edit of these lines. */
  verbatim?: boolean;
  /** They stand for something missing: the whole file, or code before its first line or after its last. */
  missing?: "file" | "top" | "bottom";
  /** The lines were edited or removed earlier. The range is what took their place. */
  vacated?: boolean;
  /** How many others like them there were then. */
  copies?: number;
}

const MOST_WORDINGS = 4;

/** Lines that hold nothing but comments are always `verbatim`. */
export function anchorOf(file: SourceText, { start, end }: Lines, verbatim = false): Anchor {
  const lines = { start, end };
  const surroundings = surroundingsOf(file, lines);
  const anchor = { path: file.path, ...lines, hashes: [hashLines(file.path, file.slice(lines))], surroundings };
  if (verbatim || surroundings.commentOnly) return { ...anchor, verbatim: true };
  return { ...anchor, exact: [hashLines(file.path, file.slice(lines, file.significant()))] };
}

/** Anchors `lines` together with the code on both sides of them, so that putting anything there is an edit. */
export function anchorAround(file: SourceText, lines: Lines, verbatim = false): Anchor {
  let { start, end } = lines;
  // Blank lines hash to nothing, and restored code often ends in the same bracket as the line before the gap.
  while (start >= 1 && !hasWord(file.uncommented[start - 1])) start--;
  while (end <= file.lines.length && !hasWord(file.uncommented[end - 1])) end++;
  const missing = start < 1 ? "top" : end > file.lines.length ? "bottom" : undefined;
  return { ...anchorOf(file, file.clamp({ start, end }), verbatim), missing };
}

/** `now`, with the wordings of `earlier` too. The first of them always stays, so that an undo is recognized. */
export function withWordings(now: Anchor, earlier: Anchor): Anchor {
  const all = [now, earlier].flatMap(({ hashes, exact = [] }) =>
    hashes.map((hash, index) => ({ hash, exact: exact[index] ?? "" })),
  );
  const distinct = all.filter(({ hash, exact }, index) =>
    all.slice(0, index).every((newer) => (exact ? newer.exact !== exact : newer.hash !== hash)),
  );
  const kept = distinct.filter((_, index) => index < MOST_WORDINGS - 1 || index === distinct.length - 1);
  const exact = kept.map((wording) => wording.exact);
  return { ...now, hashes: kept.map(({ hash }) => hash), exact: exact.some(Boolean) ? exact : undefined };
}

/** Whether what an anchor stands for is missing at `lines`, if it stands for anything missing. */
export function isStillMissing({ missing }: Anchor, file: SourceText | undefined, { start, end }: Lines): boolean {
  const lines = file?.lines ?? [];
  if (missing === "top") return isBlank(lines.slice(0, start - 1));
  if (missing === "bottom") return isBlank(lines.slice(end));
  return missing === undefined || isBlank(lines);
}
