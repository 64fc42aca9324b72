import { overlaps, type Patch, type Place } from "@demur/scope";
import { numbersOf } from "../change/line-ranges.js";
import { findMoves, type MovedLines } from "../change/moves.js";
import type { Part } from "../change/unread-parts.js";
import { pathLabel } from "../excerpts/notation.js";
import { linesWithin } from "../excerpts/portions.js";
import { untrusted } from "../excerpts/prompt-blocks.js";
import { grouped } from "../grouped.js";

type Patches = ReadonlyMap<string, Patch>;

const RULE = `These lines only moved, unchanged but for indentation. A flaw that they already had is not this change's, \
but judge whether they work in their new place:`;
const MAX_RANGES = 20;
const LINES_PER_BUCKET = 256;

/** Tells a pass where the code before it came from or went. It names paths and lines, and quotes nothing. */
export class MovedCode {
  readonly #arrivals = new MoveIndex("to");
  readonly #departures = new MoveIndex("from");

  /** Both hold only files that are read, so what comes out of a skipped file is new. */
  constructor(
    private readonly scoped: Patches,
    whole: Patches,
  ) {
    const indexes = [this.#arrivals, this.#departures];
    for (const move of findMoves(scoped.values())) for (const index of indexes) index.add(move);
    // An earlier run may have read the other end. That tells of a file only if it is shown against the merge base.
    const isWhole = (path: string): boolean => scoped.get(path)?.before?.id === whole.get(path)?.before?.id;
    const isFull = [...whole.keys()].every((path) => scoped.has(path) && isWhole(path));
    for (const move of isFull ? [] : findMoves(whole.values())) {
      for (const index of indexes) {
        const place = move[index.end];
        if (isWhole(place.path) && index.at(place).length === 0) index.add(move);
      }
    }
  }

  block(shown: readonly Part[], maxBytes: number): string | undefined {
    const arrived = new Set(shown.flatMap((part) => this.#arrivals.at(part)));
    const left = new Set(
      shown.flatMap(({ path, removed }) => (removed ? this.#departures.at({ path, ...removed }) : [])),
    );
    const moves = [...new Set([...arrived, ...left])]
      .filter((move) => !(move.isInPlace && arrived.has(move) && left.has(move)))
      .sort((a, b) => b.to.end - b.to.start - (a.to.end - a.to.start));

    const groups = grouped(moves, ({ from, to }) => `${from.path}\0${to.path}`);
    const lines = [...groups.values()].map((group) => this.#lineOf(group.slice(0, MAX_RANGES)));
    const kept = linesWithin(lines, maxBytes);
    return kept.length > 0 ? `${RULE}\n${untrusted("moves", kept.join("\n"))}` : undefined;
  }

  /** For moves between the same two files. */
  #lineOf(moves: readonly MovedLines[]): string {
    const [from = "", to = ""] = [moves[0]?.from.path, moves[0]?.to.path];
    const ranges = moves.map((move) => move.to).sort((a, b) => a.start - b.start);
    const origin = from === to ? "elsewhere in that file" : pathLabel(this.scoped.get(from)?.oldPath ?? from);
    return `${pathLabel(to)}:${ranges.map(({ start, end }) => `${start}-${end}`).join(",")} moved from ${origin}`;
  }
}

/** Moves by one of their ends. A file in many parts would otherwise have all its moves searched for each. */
class MoveIndex {
  readonly #buckets = new Map<string, MovedLines[]>();

  constructor(readonly end: "from" | "to") {}

  add(move: MovedLines): void {
    for (const key of bucketsOf(move[this.end])) this.#buckets.set(key, [...(this.#buckets.get(key) ?? []), move]);
  }

  at(place: Place): MovedLines[] {
    return bucketsOf(place).flatMap(
      (key) => this.#buckets.get(key)?.filter((move) => overlaps(move[this.end], place)) ?? [],
    );
  }
}

function bucketsOf({ path, start, end }: Place): string[] {
  const buckets = { start: Math.floor(start / LINES_PER_BUCKET), end: Math.floor(end / LINES_PER_BUCKET) };
  return numbersOf(buckets).map((bucket) => `${bucket} ${path}`);
}
