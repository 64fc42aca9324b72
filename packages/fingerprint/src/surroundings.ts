import { hashLines, type Lines } from "./line-hash.js";
import type { SourceText } from "./source-text.js";
import { hasWord, isBlank, squash } from "./text.js";

/** What tells some lines from equal ones elsewhere. */
export interface Surroundings {
  /** The definition around them, or "" at the top level. */
  symbol: string;
  /** A mark for each line of code before them and after them in that definition, nearest first. */
  above: string;
  below: string;
  /** The lines hold nothing but comments. */
  commentOnly?: boolean;
  /** One of those neighbours is the same as their first line. */
  twin?: boolean;
}

/** On each side. More would tell little more, and markers have a size limit. */
const MOST_MARKS = 24;
const SIDES = ["above", "below"] as const;
type Side = (typeof SIDES)[number];

export function surroundingsOf(file: SourceText, lines: Lines): Surroundings {
  const { above, below } = neighboursOf(file, lines);
  const marks = (some: string[]): string => some.map((code) => markOf(file.path, code)).join("");
  const first = squash(file.uncommented[lines.start - 1] ?? "");
  return {
    symbol: file.symbolAt(lines.start),
    above: marks(above),
    below: marks(below),
    commentOnly: isBlank(file.slice(lines, file.uncommented)) || undefined,
    twin: [...above, ...below].some((code) => squash(code) === first) || undefined,
  };
}

/** A line's code in two characters, so about one pair of lines in 4,096 shares a mark by chance. */
export function markOf(path: string, code: string): string {
  return hashLines(path, [code.trim()]).slice(3, 5);
}

export function marksIn(marks: string): string[] {
  return marks.match(/../g) ?? [];
}

/**
 * How far the code around `lines` is what `known` describes: how many characters agree, up to the first difference on
 * each side, and whether there is no difference at all.
 */
export function likenessOf(file: SourceText, lines: Lines, known: Surroundings): { shared: number; whole: boolean } {
  const neighbours = neighboursOf(file, lines);
  const likeness = { shared: 0, whole: true };
  for (const side of SIDES) {
    const marks = marksIn(known[side]);
    const differs = neighbours[side].findIndex((code, index) => markOf(file.path, code) !== marks[index]);
    likeness.shared += squash(neighbours[side].slice(0, differs < 0 ? undefined : differs).join("")).length;
    likeness.whole &&= differs < 0 && neighbours[side].length === marks.length;
  }
  return likeness;
}

/** Whether over half of the neighbours that `known` describes are around `lines`, in any order. One alone is too few. */
export function hasMostOf(file: SourceText, lines: Lines, known: Surroundings): boolean {
  const { above, below } = surroundingsOf(file, lines);
  const [then, now] = [marksIn(known.above + known.below), new Set(marksIn(above + below))];
  return then.filter((mark) => now.has(mark)).length > Math.max(1, then.length / 2);
}

/** Whether lines are in another definition than they were, or have changed places with a neighbour. */
export function isDisplaced(then: Surroundings, now: Surroundings): boolean {
  const only = (around: Surroundings, side: Side, other: Side): string[] =>
    marksIn(around[side]).filter((mark) => !marksIn(around[other]).includes(mark));
  const crossed = (from: Side, to: Side): boolean =>
    only(then, from, to).some((mark) => only(now, to, from).includes(mark));
  // A definition that was only renamed differs in nothing but its first line, the farthest mark above.
  const isRenamed = then.below === now.below && then.above.slice(0, -2) === now.above.slice(0, -2);
  if (!isWithin(now.symbol, then.symbol) && !(isRenamed && then.above.length + then.below.length > 2)) return true;
  return crossed("above", "below") || crossed("below", "above");
}

/** A function that is put around some lines does not take them out of the one that they were in. */
export function isWithin(symbol: string, outer: string): boolean {
  return symbol === outer || symbol.startsWith(`${outer}.`);
}

function neighboursOf(file: SourceText, lines: Lines): Record<Side, string[]> {
  const { start, end } = file.around(lines);
  const walk = (from: number, step: number): string[] => {
    const found: string[] = [];
    for (let line = from; line >= start && line <= end && found.length < MOST_MARKS; line += step) {
      const code = file.uncommented[line - 1] ?? "";
      if (hasWord(code)) found.push(code);
    }
    return found;
  };
  return { above: walk(lines.start - 1, -1), below: walk(lines.end + 1, 1) };
}
