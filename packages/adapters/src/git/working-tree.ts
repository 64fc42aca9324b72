import { directoryTree, type FileTree } from "@demur/retrieval";
import type { Checkout } from "./checkout.js";
import { decodePath } from "./encoding.js";
import { WorkingCopy } from "./working-copy.js";

interface Listing {
  paths: string[];
  untracked: string[];
  /** Tracked, but marked so that git takes the index's word for their content. */
  unwatched: string[];
}

/** Up to this many new files are simply read, which is quicker than a second search. */
const MAX_UNSEARCHED = 2000;

/** Tracked files and new ones that git does not ignore, as they are on disk. Empty for a bare repository. */
export function workingTree(checkout: Checkout): FileTree {
  let opened: WorkingCopy | undefined;
  let listed: Promise<Listing> | undefined;
  const open = (): WorkingCopy => (opened ??= WorkingCopy.open(checkout));
  const listing = (): Promise<Listing> => (listed ??= list(open()));
  return {
    ...directoryTree(checkout.root),
    list: async (): Promise<string[]> => (checkout.hasWorkingCopy ? (await listing()).paths : []),
    async narrow(words: readonly string[]): Promise<string[] | undefined> {
      if (!checkout.hasWorkingCopy) return [];
      const copy = open();
      // One search with --untracked would not do: it skips tracked files that match an ignore pattern.
      const [tracked, { untracked, unwatched }] = await Promise.all([copy.holding(words), listing()]);
      const others = untracked.length > MAX_UNSEARCHED ? await copy.holding(words, "--untracked") : untracked;
      return tracked && others && [...tracked, ...others, ...unwatched];
    },
  };
}

async function list(copy: WorkingCopy): Promise<Listing> {
  const listing: Listing = { paths: [], untracked: [], unwatched: [] };
  for (const row of await copy.tagged()) {
    // A name that ends in a slash is a repository of its own.
    if (row.endsWith("/")) continue;
    const path = decodePath(row.slice(2));
    listing.paths.push(path);
    if (row[0] === "?") listing.untracked.push(path);
    else if (row[0] !== "H") listing.unwatched.push(path);
  }
  return listing;
}
