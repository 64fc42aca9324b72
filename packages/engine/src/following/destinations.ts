import { type Anchor, hasWord, markOf, marksIn, type SourceText } from "@demur/fingerprint";
import { type LineRange, overlaps, type Place } from "@demur/scope";
import type { Diff } from "../change/diff.js";
import { widened } from "../change/line-ranges.js";

/** An anchor whose lines are not intact, with their place at the head and their file as it was, if that is known. */
export interface Missed {
  anchor: Anchor;
  at: Place;
  before?: SourceText;
}

/** Added code that resembles what an anchor cited. `likeness` is the share of the anchor's clues that are there. */
export interface Destination extends Place {
  likeness: number;
}

const MOST_DESTINATIONS = 3;
const LEAST_LIKENESS = 0.5;
/** Fewer than this turn up together anywhere, so they never count as a full likeness. */
const LEAST_CLUES = 4;
/** Each way. The cited line alone has too few words to be known again once some of them are changed. */
const NEIGHBOURS = 3;
/** A clue that is on more lines than this leads nowhere. */
const COMMON = 32;

/** Where each anchor's lines may have gone if they were moved and edited at once, the likeliest first. */
export function destinationsOf(missed: readonly Missed[], diffs: readonly Diff[]): Map<Missed, Destination[]> {
  const clues = missed.map(cluesTo);
  const wanted = new Set(clues.flatMap((each) => [...each]));
  const withMarks = missed.some(({ before }) => !before);
  const sites = wanted.size > 0 ? sitesOf(wanted, diffs, withMarks) : undefined;

  const found = missed.map((one, index) => {
    const { at } = one;
    const own = clues[index] ?? new Set();
    const likenessAt = (file: SourceText, lines: LineRange): number => {
      const there = new Set(file.slice(lines, file.uncommented).flatMap((code) => cluesIn(file.path, code, withMarks)));
      return [...own].filter((clue) => there.has(clue)).length / Math.max(LEAST_CLUES, own.size);
    };
    const home = diffs[0]?.files.get(at.path);
    const atHome = home ? likenessAt(home, widened(at, NEIGHBOURS)) : 0;
    const rare = [...own].map((clue) => sites?.get(clue) ?? []).filter(({ length }) => length <= COMMON);
    const scored = [...new Set(rare.flat())].map(({ file, line }) => {
      const lines = file.clamp(widened({ start: line, end: line }, NEIGHBOURS));
      return { path: file.path, ...lines, likeness: likenessAt(file, lines) };
    });
    const best: Destination[] = [];
    for (const each of scored.sort((a, b) => b.likeness - a.likeness)) {
      if (each.likeness < LEAST_LIKENESS || each.likeness <= atHome || best.length === MOST_DESTINATIONS) break;
      if (![at, ...best].some((place) => place.path === each.path && overlaps(place, each))) best.push(each);
    }
    return [one, best] as const;
  });
  return new Map(found);
}

/** The words of its lines. If those are not known, the name of their definition and the marks of their neighbours. */
function cluesTo({ anchor, before }: Missed): Set<string> {
  if (before)
    return new Set(before.slice(anchor, before.uncommented).flatMap((code) => cluesIn(anchor.path, code, false)));
  const { symbol = "", above = "", below = "" } = anchor.surroundings ?? {};
  const marks = [above, below].flatMap((side) => marksIn(side).slice(0, NEIGHBOURS - 1));
  return new Set([...symbol.split(".").slice(-1).filter(Boolean), ...marks.map((mark) => `#${mark}`)]);
}

function cluesIn(path: string, code: string, withMark: boolean): string[] {
  const words = code.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];
  return withMark && hasWord(code) ? [...words, `#${markOf(path, code)}`] : words;
}

interface Site {
  file: SourceText;
  line: number;
}

/** The added lines that each wanted clue is on. */
function sitesOf(wanted: ReadonlySet<string>, diffs: readonly Diff[], withMarks: boolean): Map<string, Site[]> {
  const sites = new Map<string, Site[]>([...wanted].map((clue) => [clue, []]));
  for (const path of new Set(diffs.flatMap(({ patches }) => patches.map((patch) => patch.path)))) {
    const file = diffs[0]?.files.get(path);
    const edits = diffs.flatMap((diff) => diff.editsAt(path));
    const added = new Set(edits.flatMap(({ newStart, added }) => added.map((_text, offset) => newStart + offset)));
    if (!file) continue;
    for (const line of added) {
      const site = { file, line };
      for (const clue of new Set(cluesIn(path, file.uncommented[line - 1] ?? "", withMarks)))
        sites.get(clue)?.push(site);
    }
  }
  return sites;
}
