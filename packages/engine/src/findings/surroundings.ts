import { fingerprint, hashLines } from "@demur/fingerprint";
import type { StoredFinding, Surroundings } from "@demur/marker";
import type { Definition } from "@demur/outline";
import type { LineRange } from "@demur/scope";
import type { HeadFile } from "../change/head-files.js";
import { codeOf, hasWord, isBlank, squash } from "./code-lines.js";

const LINES_WITHOUT_DEFINITION = 20;
/** Each side of a finding. More would tell little more, and markers have a size limit. */
const MOST_MARKS = 24;
const MARK_LENGTH = 2;
const CONSTRUCTORS = ["constructor", "__init__", "__construct", "initialize", "init"];

/** The definitions around a line, outermost first. A module is no more than the top level under a name. */
export function definitionsAround(file: HeadFile, line: number): Definition[] {
  return file.definitions.filter(({ kind, start, end }) => kind !== "module" && start <= line && line <= end);
}

/** The function around some lines, with any nested in it. Failing that, their type, or else the lines near them. */
export function enclosingRange(file: HeadFile, range: LineRange): LineRange {
  const around = definitionsAround(file, range.start);
  const own = around.find(({ kind }) => kind === "function") ?? around.findLast(({ kind }) => kind === "type");
  const margin = own ? 0 : LINES_WITHOUT_DEFINITION;
  const { start, end } = own ?? around[0] ?? range;
  return file.clamp({ start: Math.min(start, range.start - margin), end: Math.max(end, range.end + margin) });
}

/** A line's code in twelve bits, so now and then two lines share a mark by chance. */
export function markOf(path: string, line: string): string {
  return hashLines(path, [line.trim()]).slice(3, 3 + MARK_LENGTH);
}

export function marksIn(marks: string): string[] {
  return marks.match(/../g) ?? [];
}

/** The lines of code on each side of `range` in its definition, nearest first. */
export function neighboursOf(file: HeadFile, range: LineRange): Record<"above" | "below", number[]> {
  const { lines } = codeOf(file);
  const own = enclosingRange(file, range);
  const walk = (from: number, step: number): number[] => {
    const found: number[] = [];
    for (let line = from; line >= own.start && line <= own.end && found.length < MOST_MARKS; line += step) {
      if (hasWord(lines[line - 1])) found.push(line);
    }
    return found;
  };
  return { above: walk(range.start - 1, -1), below: walk(range.end + 1, 1) };
}

export function surroundingsOf(file: HeadFile, range: LineRange): Surroundings {
  const code = codeOf(file);
  const { above, below } = neighboursOf(file, range);
  const marks = (lines: number[]): string =>
    lines.map((line) => markOf(file.path, code.lines[line - 1] ?? "")).join("");
  const textAt = (line: number): string => squash(code.lines[line - 1] ?? "");
  const first = textAt(range.start);
  const commentOnly = isBlank(code.slice(range));
  const hasBoth = !commentOnly && code.hash(range) !== hashLines(file.path, file.slice(range));
  return {
    symbol: file.symbolAt(range.start),
    above: marks(above),
    below: marks(below),
    code: hasBoth ? code.hash(range) : undefined,
    commentOnly: commentOnly || undefined,
    twin: [...above, ...below].some((line) => textAt(line) === first) || undefined,
  };
}

export interface Likeness {
  /** How many characters of code next to the lines are as they were, counted up to the first difference on each side. */
  shared: number;
  /** Nothing differs on either side. */
  whole: boolean;
}

/** How far the code around `range` is the code that `known` describes. */
export function likenessOf(file: HeadFile, range: LineRange, known: Surroundings): Likeness {
  const { lines } = codeOf(file);
  const neighbours = neighboursOf(file, range);
  const likeness = { shared: 0, whole: true };
  for (const side of ["above", "below"] as const) {
    const marks = marksIn(known[side]);
    const texts = neighbours[side].map((line) => lines[line - 1] ?? "");
    const differs = texts.findIndex((text, index) => markOf(file.path, text) !== marks[index]);
    likeness.shared += squash(texts.slice(0, differs < 0 ? undefined : differs).join("")).length;
    likeness.whole &&= differs < 0 && texts.length === marks.length;
  }
  return likeness;
}

/** Whether most of the lines that `known` describes are around `range`, in whatever order. */
export function hasMostNeighbours(file: HeadFile, range: LineRange, known: Surroundings): boolean {
  const { above, below } = surroundingsOf(file, range);
  const now = new Set(marksIn(above + below));
  const then = marksIn(known.above + known.below);
  return then.filter((mark) => now.has(mark)).length > then.length / 2;
}

/** Whether each line that `known` describes is still on its side of `range`, whatever has come between. */
export function isBetweenNeighbours(file: HeadFile, range: LineRange, known: Surroundings): boolean {
  const now = surroundingsOf(file, range);
  return (["above", "below"] as const).every((side) => {
    const marks = new Set(marksIn(now[side]));
    return marksIn(known[side]).every((mark) => marks.has(mark));
  });
}

/** The definition that a finding was in. One stored without its surroundings may still give that away by its fingerprint. */
export function symbolOf(finding: StoredFinding, files: readonly (HeadFile | undefined)[]): string | undefined {
  if (finding.surroundings) return finding.surroundings.symbol;
  const symbols = ["", ...[...new Set(files)].flatMap((file) => file?.definitions.map(nameOf) ?? [])];
  return symbols.find((symbol) => fingerprint({ ...finding, symbol }) === finding.fingerprint);
}

export function definitionNamed(file: HeadFile | undefined, symbol: string | undefined): Definition | undefined {
  return file?.definitions.find((definition) => nameOf(definition) === symbol);
}

/** A function that is put around some lines does not take them out of the one that they were in. */
export function isWithin(file: HeadFile, line: number, symbol: string): boolean {
  const found = file.symbolAt(line);
  return found === symbol || found.startsWith(`${symbol}.`);
}

/** Callers of a constructor spell its type's name. */
export function callableName({ name, parents }: Definition): string {
  return CONSTRUCTORS.includes(name) ? (parents.at(-1) ?? name) : name;
}

export function nameOf({ parents, name }: Definition): string {
  return [...parents, name].join(".");
}
