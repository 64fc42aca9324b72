import type { SourceText } from "@demur/fingerprint";
import { enclosingFinder, withoutEmbeddedData } from "@demur/outline";
import { roleOf } from "@demur/retrieval";
import { editsOf, type LineRange, linesOf, type Patch, type Place } from "@demur/scope";
import type { HeadFiles } from "../change/head-files.js";
import { mainOf } from "../change/roles.js";

/** How much unchanged code is shown around the changed lines. */
export interface Breadth {
  /** A definition of fewer lines is shown whole. */
  modestLines: number;
  /** In a longer function, this many lines on either side are. */
  linesAround: number;
  freeBytes: number;
}

export const NARROW: Breadth = { modestLines: 120, linesAround: 12, freeBytes: 6_000 };
/** For a pass that may ask for code. It would ask for the rest of the function, and a round costs far more. */
export const BROAD: Breadth = { modestLines: 250, linesAround: 50, freeBytes: 20_000 };

/** Past the free bytes, context may add this share of the diff's own size, which bounds what widening costs. */
const SHARE_OF_DIFF = 0.25;

type Widening = Place & { bytes: number };

/** For each file, the surroundings of its edits that are worth showing, the cheapest first. */
export function widen(patches: readonly Patch[], files: HeadFiles, breadth: Breadth): Map<string, LineRange[]> {
  const main = mainOf(patches);
  const candidates = main.flatMap((patch) => {
    const file = patch.before && files.get(patch.path);
    return file ? wideningsOf(patch, file, roleOf(patch.path) === "source" ? breadth : NARROW) : [];
  });
  const hunkLines = main.flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines));
  let left = Math.max(breadth.freeBytes, lengthOf(hunkLines) * SHARE_OF_DIFF);

  const chosen = new Map<string, LineRange[]>(patches.map(({ path }) => [path, []]));
  for (const { path, start, end, bytes } of candidates.sort((a, b) => a.bytes - b.bytes)) {
    if (bytes > left) break;
    left -= bytes;
    chosen.get(path)?.push({ start, end });
  }
  return chosen;
}

function wideningsOf({ path, hunks }: Patch, file: SourceText, { modestLines, linesAround }: Breadth): Widening[] {
  const functions = file.definitions.filter(({ kind }) => kind === "function");
  const isModest = ({ start, end }: LineRange): boolean => end - start < modestLines;
  const [functionAt, modestAt] = [enclosingFinder(functions), enclosingFinder(file.definitions.filter(isModest))];
  const edges = editsOf(hunks).flatMap(({ newStart, added }) => [newStart, newStart + Math.max(0, added.length - 1)]);

  const whole = new Set<LineRange>();
  const windows: LineRange[] = [];
  for (const line of edges) {
    const around = functionAt(line);
    if (!around || isModest(around)) {
      const definition = around ?? modestAt(line);
      if (definition) whole.add(definition);
      continue;
    }
    const start = Math.max(around.start, line - linesAround, (windows.at(-1)?.end ?? 0) + 1);
    windows.push({ start, end: Math.min(around.end, line + linesAround) });
  }
  if (whole.size + windows.length === 0) return [];

  const unshown = linesOf(file.text);
  for (const { newStart, lines } of hunks) {
    unshown.fill("", newStart - 1, newStart - 1 + lines.filter((line) => line[0] !== "-").length);
  }
  return [...whole, ...windows]
    .filter(({ start, end }) => start <= end)
    .map(({ start, end }) => ({ path, start, end, bytes: lengthOf(unshown.slice(start - 1, end)) }));
}

function lengthOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + withoutEmbeddedData(line).length + 1, 0);
}
