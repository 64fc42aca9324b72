import type { Allowlist } from "./allowlist.js";
import type { FileTree } from "./file-tree.js";
import { pathRanker } from "./ranking.js";
import type { Search } from "./search.js";
import { decode, SourceFile } from "./source-file.js";
import { wordFinder } from "./word-finder.js";

/** Reads each allowed file at most once, best path first, and shows it to the searches that it may interest. */
export async function scan(
  searches: readonly Search[],
  likelyPaths: Iterable<string>,
  { tree, allowlist, near }: { tree: FileTree; allowlist: Allowlist; near: readonly string[] },
): Promise<void> {
  if (searches.length === 0) return;
  const byWord = indexBy(searches, ({ word }) => [word]);
  const byPath = indexBy(searches, ({ paths = [] }) => paths);
  const wordsIn = wordFinder([...byWord.keys()]);
  const standingOf = pathRanker(near);
  const standings = new Map(
    [...new Set([...likelyPaths, ...byPath.keys()])]
      .filter((path) => allowlist.paths.has(path) && allowlist.allows(path))
      .map((path): [string, number] => [path, standingOf(path)])
      .sort(([pathA, a], [pathB, b]) => b - a || (pathA < pathB ? -1 : 1)),
  );

  for await (const { path, bytes } of tree.read([...standings.keys()])) {
    if (bytes === undefined) continue;
    const words = wordsIn(bytes);
    const interested = [...words.flatMap((word) => byWord.get(word) ?? []), ...(byPath.get(path) ?? [])];
    const text = interested.length > 0 ? decode(bytes) : undefined;
    if (text === undefined) continue;
    const file = new SourceFile(path, text, words);
    for (const search of new Set(interested)) search.visit(file, standings.get(path) ?? 0);
  }
}

function indexBy(searches: readonly Search[], keysOf: (search: Search) => readonly string[]): Map<string, Search[]> {
  const index = new Map<string, Search[]>();
  for (const search of searches) {
    for (const key of keysOf(search)) {
      const group = index.get(key);
      if (group) group.push(search);
      else index.set(key, [search]);
    }
  }
  return index;
}
