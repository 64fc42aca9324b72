import { hasWord } from "@demur/fingerprint";
import { codeOnly, isNotebookPath } from "@demur/outline";
import { type LineRange, linesOf } from "@demur/scope";
import { firstOf, indentOf, reindented } from "./reindent.js";

const LONGEST_SUGGESTION = 8_000;
/** How many lines on each side a model may have copied along. */
const MAX_COPIED = 20;

const FENCE = /^\s*(?:```|~~~)/;
/** A prompt's "12 + " and "12   ", or the "12: ", "L12: " and "12 | " of other listings. */
const GUTTER = /^\s*L?(\d+)(?: [+ |](?: |$)|[:|] ?|\t|$)/;
const ELISION = /^\s*(?:(?:\/\/|#|\/\*|<!--|--)\s*(?:\.\.\.|…).*|…\s*)$/;

/**
 * A model's replacement for the `range` of a file's `lines`, repaired so that it can be committed unseen. Undefined
 * when it changes nothing, or when what was meant is in doubt.
 */
export function checkedSuggestion(
  suggestion: string,
  { path, lines }: { path: string; lines: readonly string[] },
  { start, end }: LineRange,
): string | undefined {
  // A model sees a notebook's source without the JSON around it.
  if (suggestion.length > LONGEST_SUGGESTION || suggestion.trim() === "null" || isNotebookPath(path)) return undefined;
  const cited = lines.slice(start - 1, end);
  const above = lines.slice(Math.max(0, start - 1 - MAX_COPIED), start - 1);
  const below = lines.slice(end, end + MAX_COPIED);

  const plain = withoutDiffSigns(withoutGutter(withoutFence(linesOf(suggestion), cited), cited, start), cited);
  if (!plain) return undefined;
  const copiedAbove = overlap(above, plain, (count) => count < plain.length && !same(plain, cited, count));
  const indented = reindented(plain, [...above.slice(above.length - copiedAbove), ...cited])?.slice(copiedAbove);
  if (!indented) return undefined;
  const unclosed = (some: readonly string[]): number => openBrackets(path, some) - openBrackets(path, cited);
  const copiedBelow = overlap(indented, below, (count) => {
    const [kept, tail] = [indented.slice(0, -count), indented.slice(-count)];
    if (unclosed(indented) !== unclosed(kept)) return unclosed(kept) === 0;
    return tail.every((line, at) => indentOf(line) === indentOf(below[at])) && !same(tail, cited.slice(-count), count);
  });
  const repaired = indented.slice(0, indented.length - copiedBelow);

  const neighbours = [...above.slice(-2), ...below.slice(0, 2)].filter((line) => /\w{2}.*\w{2}/.test(line));
  const isStray = (line: string): boolean =>
    !cited.includes(line) &&
    (FENCE.test(line) || ELISION.test(line) || neighbours.includes(line) || isNumbered(line, cited, start));
  const changesNothing = textOf(repaired) === textOf(cited) || textOf(repaired) === "";
  const isSound =
    !repaired.some(isStray) &&
    !runsOn(repaired, cited, below) &&
    unclosed(repaired) >= 0 &&
    indentOf(firstOf(repaired)) === indentOf(firstOf(cited));
  return isSound && !changesNothing ? repaired.join("\n") : undefined;
}

/** It takes in lines from below that are too short to be known singly: two in a row, or an `end` that closes nothing. */
function runsOn(lines: readonly string[], cited: readonly string[], [next, second]: readonly string[]): boolean {
  if (!hasWord(next)) return false;
  const holdsBoth = (some: readonly string[]): boolean =>
    hasWord(second) && some.some((line, at) => line === next && some[at + 1] === second);
  const endsWithNext = (some: readonly string[]): boolean => some.at(-1)?.trim() === next?.trim();
  const isFlat = lines.every((line) => indentOf(line) === indentOf(lines[0]));
  return (holdsBoth(lines) && !holdsBoth(cited)) || (isFlat && endsWithNext(lines) && !endsWithNext(cited));
}

function withoutFence(lines: string[], cited: readonly string[]): string[] {
  const inner = trimmed(lines, cited);
  const isFenced = inner.length > 2 && FENCE.test(inner[0] ?? "") && /^\s*(?:`{3,}|~{3,})\s*$/.test(inner.at(-1) ?? "");
  if (isFenced && !FENCE.test(cited[0] ?? "")) return trimmed(inner.slice(1, -1), cited);
  const isSpan = inner.length === 1 && !cited.some((line) => line.includes("`"));
  return isSpan ? inner.map((line) => line.replace(/^(\s*)`([^`]+)`$/, "$1$2")) : inner;
}

/** Without blank lines at either end, unless the cited lines have them too. */
function trimmed(lines: string[], cited: readonly string[]): string[] {
  const first = cited[0]?.trim() ? lines.findIndex((line) => line.trim()) : 0;
  const last = cited.at(-1)?.trim() ? lines.findLastIndex((line) => line.trim()) : lines.length;
  return lines.slice(first, last + 1);
}

function withoutGutter(lines: string[], cited: readonly string[], start: number): string[] {
  const isListing = lines.every((line) => line.trim() === "" || isNumbered(line, cited, start));
  return isListing ? lines.map((line) => line.replace(GUTTER, "")) : lines;
}

/** Code may begin with a number too, so it has to be near the cited lines' own, and those must not look alike. */
function isNumbered(line: string, cited: readonly string[], start: number): boolean {
  const number = Number(GUTTER.exec(line)?.[1]);
  const isNear = number >= start - MAX_COPIED && number <= start + cited.length + MAX_COPIED;
  return isNear && !cited.some((each) => GUTTER.test(each));
}

/** Undefined for a diff that removes other lines than the cited ones. */
function withoutDiffSigns(lines: string[], cited: readonly string[]): string[] | undefined {
  const isRemoval = (line: string): boolean => line[0] === "-" && cited.some((own) => same([line.slice(1)], [own], 1));
  const isDiff =
    !cited.some((line) => /^\s*[+-]/.test(line)) &&
    lines.some((line) => line[0] === "+") &&
    lines.every((line) => /^(?:[-+ ]|@@|$)/.test(line));
  if (!isDiff) return lines;
  const kept = lines.filter((line) => !isRemoval(line));
  return kept.some((line) => /^[-@]/.test(line)) ? undefined : kept.map((line) => line.slice(1));
}

/** The most lines with which `first` ends and `second` begins, among the counts that `allows`. */
function overlap(first: readonly string[], second: readonly string[], allows: (count: number) => boolean): number {
  for (let count = Math.min(first.length, second.length); count > 0; count--) {
    const shared = first.slice(-count);
    if (textOf(shared) !== "" && same(shared, second, count) && allows(count)) return count;
  }
  return 0;
}

/** Whether the first `count` lines are the same but for indentation. */
function same(a: readonly string[], b: readonly string[], count: number): boolean {
  return a.slice(0, count).every((line, at) => line.trim() === b[at]?.trim());
}

function openBrackets(path: string, lines: readonly string[]): number {
  const code = codeOnly(path, lines.join("\n"));
  return code.replace(/[^([{]/g, "").length - code.replace(/[^)\]}]/g, "").length;
}

function textOf(lines: readonly string[]): string {
  return lines
    .map((line) => line.trimEnd())
    .join("\n")
    .trimEnd();
}
