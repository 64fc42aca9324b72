import type { Allowlist } from "./allowlist.js";
import type { FileTree } from "./file-tree.js";
import { pathRanker } from "./ranking.js";
import type { Search } from "./search.js";
import { decode, SourceFile } from "./source-file.js";

/** Reads each allowed file at most once, best path first, and shows it to the searches that it may interest. */
export async function scan(
  searches: readonly Search[],
  likelyPaths: Iterable<string>,
  { tree, allowlist, near }: { tree: FileTree; allowlist: Allowlist; near: readonly string[] },
): Promise<void> {
  if (searches.length === 0) return;
  const wanted = searches.map((search) => ({ search, paths: new Set(search.paths), word: Buffer.from(search.word) }));
  const candidates = new Set([...likelyPaths, ...searches.flatMap((search) => search.paths ?? [])]);
  const standingOf = pathRanker(near);
  const ordered = [...candidates]
    .filter((path) => allowlist.paths.has(path) && allowlist.allows(path))
    .map((path) => ({ path, standing: standingOf(path) }))
    .sort((a, b) => b.standing - a.standing || (a.path < b.path ? -1 : 1));

  for await (const { path, bytes } of tree.read(ordered.map((entry) => entry.path))) {
    if (bytes === undefined) continue;
    const interested = wanted.filter(({ paths, word }) => paths.has(path) || bytes.includes(word));
    const text = interested.length > 0 ? decode(bytes) : undefined;
    if (text === undefined) continue;
    const file = new SourceFile(path, text);
    const standing = standingOf(path);
    for (const { search } of interested) search.visit(file, standing);
  }
}
