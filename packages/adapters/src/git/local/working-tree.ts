import { existsSync } from "node:fs";
import { join } from "node:path";
import { directoryTree, type FileTree, type TreeFile } from "@demur/retrieval";
import { filesHolding } from "../objects/grep.js";
import { decodePath } from "../objects/listing.js";
import { commitTree } from "../objects/tree.js";
import type { Git } from "../process/git.js";
import type { Checkout } from "./checkout.js";
import { openWorkingCopy } from "./working-copy.js";

interface WorkingFiles {
  paths: string[];
  untracked: string[];
  /** Tracked, but marked so that git takes the index's word for their content. */
  unwatched: string[];
  /** Tracked, but left out by a sparse checkout. */
  absent: Set<string>;
}

/** Up to this many new files are simply read, which is quicker than a second search. */
const MAX_UNSEARCHED = 2000;

/**
 * Tracked files and new ones that git does not ignore, as they are on disk. What a sparse checkout leaves out is read
 * from HEAD. Empty for a bare repository.
 */
export function workingTree(checkout: Checkout): FileTree {
  let opened: Git | undefined;
  let listed: Promise<WorkingFiles> | undefined;
  const open = (): Git => (opened ??= openWorkingCopy(checkout));
  const listing = (): Promise<WorkingFiles> => (listed ??= list(checkout, open));
  const disk = directoryTree(checkout.root);
  const committed = commitTree(checkout.store, "HEAD");
  return {
    ...disk,
    list: async (): Promise<string[]> => (await listing()).paths,
    linkTarget: async (path: string): Promise<string | undefined> =>
      ((await listing()).absent.has(path) ? committed : disk).linkTarget(path),
    async *read(paths: readonly string[]): AsyncGenerator<TreeFile> {
      const { absent } = await listing();
      if (!paths.some((path) => absent.has(path))) return yield* disk.read(paths);
      const stored = committed.read(paths.filter((path) => absent.has(path)))[Symbol.asyncIterator]();
      try {
        let next = await stored.next();
        for (const path of paths) {
          if (!absent.has(path)) yield* disk.read([path]);
          if (next.done || next.value.path !== path) continue;
          yield next.value;
          next = await stored.next();
        }
      } finally {
        await stored.return?.();
      }
    },
    async narrow(words: readonly string[]): Promise<string[] | undefined> {
      if (!checkout.hasWorkingCopy) return [];
      const search = (...flags: string[]): Promise<string[] | undefined> => filesHolding(open(), words, flags);
      // One search with --untracked would not do: it skips tracked files that match an ignore pattern.
      const [tracked, { untracked, unwatched, absent }] = await Promise.all([search(), listing()]);
      const others = untracked.length > MAX_UNSEARCHED ? await search("--untracked") : untracked;
      const stored = absent.size > 0 ? await committed.narrow?.(words) : [];
      return tracked && others && stored && [...tracked, ...others, ...unwatched, ...stored];
    },
  };
}

async function list({ root, hasWorkingCopy }: Checkout, open: () => Git): Promise<WorkingFiles> {
  const listing: WorkingFiles = { paths: [], untracked: [], unwatched: [], absent: new Set() };
  // With -v, each path comes after a letter for its kind and a space.
  const args = ["ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard"];
  for (const row of hasWorkingCopy ? await open().fields(args) : []) {
    // A name that ends in a slash is a repository of its own.
    if (row.endsWith("/")) continue;
    const path = decodePath(row.slice(2));
    listing.paths.push(path);
    if (row[0] === "?") listing.untracked.push(path);
    else if (row[0] === "S" && !existsSync(join(root, path))) listing.absent.add(path);
    else if (row[0] !== "H") listing.unwatched.push(path);
  }
  return listing;
}
