import { enclosingFinder } from "@demur/outline";
import { editsOf, type LineRange, type Patch } from "@demur/scope";
import type { HeadFile, HeadFiles } from "../change/head-files.js";

const MODEST_LINES = 120;
const FREE_BYTES = 6_000;
/** Past the free bytes, context may add this share of the diff's own size, which bounds what widening costs. */
const SHARE_OF_DIFF = 0.5;

interface Widening {
  path: string;
  range: LineRange;
  bytes: number;
}

/** For each file, the enclosing definitions that are worth showing whole. The cheapest go first. */
export function widen(patches: readonly Patch[], files: HeadFiles): Map<string, LineRange[]> {
  const candidates = patches.flatMap((patch) => {
    const file = patch.before && files.get(patch.path);
    return file ? wideningsOf(patch, file) : [];
  });
  const hunkLines = patches.flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines));
  let left = Math.max(FREE_BYTES, lengthOf(hunkLines) * SHARE_OF_DIFF);

  const chosen = new Map<string, LineRange[]>(patches.map(({ path }) => [path, []]));
  for (const { path, range, bytes } of candidates.sort((a, b) => a.bytes - b.bytes)) {
    left -= bytes;
    if (left < 0) break;
    chosen.get(path)?.push(range);
  }
  return chosen;
}

function wideningsOf({ path, hunks }: Patch, file: HeadFile): Widening[] {
  const modestAt = enclosingFinder(file.definitions.filter(({ start, end }) => end - start < MODEST_LINES));
  const touched = new Set(
    editsOf(hunks).flatMap(({ newStart, added }) =>
      [newStart, newStart + Math.max(0, added.length - 1)].flatMap((line) => modestAt(line) ?? []),
    ),
  );
  if (touched.size === 0) return [];

  const unshown = [...file.lines];
  for (const { newStart, lines } of hunks) {
    unshown.fill("", newStart - 1, newStart - 1 + lines.filter((line) => line[0] !== "-").length);
  }
  return [...touched].map(({ start, end }) => ({
    path,
    range: { start, end },
    bytes: lengthOf(unshown.slice(start - 1, end)),
  }));
}

function lengthOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + line.length + 1, 0);
}
