import { hasWord, indentationMatters } from "@demur/fingerprint";
import { isNotebookPath } from "@demur/outline";
import type { Hunk, Patch, Place } from "@demur/scope";

/** Added lines that were removed elsewhere. `from` has the old version's line numbers, under the patch's path. */
export interface MovedLines {
  from: Place;
  to: Place;
  /** One edit removes and adds them, as when a block is indented. */
  isInPlace: boolean;
}

/** A line that is not blank, on one side of a hunk. */
interface Line {
  number: number;
  text: string;
  /** Its indentation, less that of the line before. */
  step: number;
  /** Which of the hunk's edits removes or adds it, counted from 1. A line of context has none. */
  edit?: number;
  isTaken?: boolean;
}

/** A place among a hunk's old lines where a move may begin. */
interface MoveStart {
  path: string;
  hunk: Hunk;
  at: number;
}

/** A shorter run is as likely an idiom as a move. */
const LEAST_LINES = 3;
const LEAST_CHARACTERS = 60;
/** Of the places that begin alike, so that repetitive code takes linear time. */
const MAX_CANDIDATES = 8;

/** Each removed line moves once, so a second copy of it is new. */
export function findMoves(patches: Iterable<Patch>): MovedLines[] {
  // A notebook's lines include outputs, which nobody has read.
  const hunks = [...patches].flatMap(({ path, hunks }) =>
    isNotebookPath(path) ? [] : hunks.map((hunk) => ({ path, hunk })),
  );
  const origins = new Map<string, MoveStart[]>();
  for (const { path, hunk } of hunks.toReversed()) {
    const old = sideOf(hunk, "-");
    for (let at = old.length - 1; at >= 0; at--) {
      const opening = openingAt(old, at);
      if (opening) (origins.get(opening) ?? origins.set(opening, []).get(opening))?.push({ path, hunk, at });
    }
  }
  // Lines take many times their text in memory, so only those that may have moved are kept.
  const kept = new Map<Hunk, Line[]>();
  const oldLinesOf = (hunk: Hunk): Line[] => kept.get(hunk) ?? kept.set(hunk, sideOf(hunk, "-")).get(hunk) ?? [];
  const isTaken = (origin?: MoveStart): boolean =>
    origin !== undefined && !!oldLinesOf(origin.hunk)[origin.at]?.isTaken;

  const moves: MovedLines[] = [];
  for (const { path, hunk } of origins.size > 0 ? hunks : []) {
    const now = sideOf(hunk, "+");
    for (let at = 0; at < now.length; at++) {
      const candidates = origins.get(openingAt(now, at) ?? "") ?? [];
      while (isTaken(candidates.at(-1))) candidates.pop();
      if (candidates.length === 0) continue;
      const { origin, run } = candidates
        .slice(-MAX_CANDIDATES)
        .map((origin) => ({ origin, run: runAt(oldLinesOf(origin.hunk), origin.at, now, at, path) }))
        .reduce((best, each) => (each.run.length >= best.run.length ? each : best));
      const [first, last] = [run[0], run.at(-1)];
      if (!first || !last) continue;
      at += run.length - 1;
      const texts = run.flatMap(({ from, to }) => (from.edit && to.edit && hasWord(to.text) ? [to.text] : []));
      if (texts.length < LEAST_LINES || texts.join("").length < LEAST_CHARACTERS) continue;
      for (const { from } of run) from.isTaken = true;
      moves.push({
        from: { path: origin.path, start: first.from.number, end: last.from.number },
        to: { path, start: first.to.number, end: last.to.number },
        isInPlace: origin.hunk === hunk && first.from.edit === first.to.edit,
      });
    }
  }
  return moves;
}

function sideOf({ oldStart, newStart, lines }: Hunk, sign: "-" | "+"): Line[] {
  const side: Line[] = [];
  let number = (sign === "-" ? oldStart : newStart) - 1;
  let [edit, lastIndent] = [1, 0];
  for (const line of lines) {
    if (line[0] === " ") edit++;
    else if (line[0] !== sign) continue;
    number++;
    const text = line.slice(1).trim();
    if (text === "") continue;
    const indent = line.indexOf(text, 1);
    side.push({ number, text, step: indent - lastIndent, edit: line[0] === sign ? edit : undefined });
    lastIndent = indent;
  }
  return side;
}

function openingAt(side: readonly Line[], at: number): string | undefined {
  const lines = side[at]?.edit ? side.slice(at, at + LEAST_LINES) : [];
  return lines.length === LEAST_LINES ? lines.map(({ text }) => text).join("\n") : undefined;
}

/** It runs on through context, as git keeps the odd brace of a block that it otherwise removes. */
function runAt(old: Line[], start: number, now: Line[], at: number, path: string): { from: Line; to: Line }[] {
  const run: { from: Line; to: Line }[] = [];
  const keepsShape = indentationMatters(path);
  for (;;) {
    const [from, to] = [old[start + run.length], now[at + run.length]];
    if (!from || !to || from.isTaken || from.text !== to.text) break;
    if (keepsShape && run.length > 0 && from.step !== to.step) break;
    run.push({ from, to });
  }
  return run.slice(0, run.findLastIndex(({ from, to }) => from.edit && to.edit) + 1);
}
