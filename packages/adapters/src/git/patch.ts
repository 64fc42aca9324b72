import type { FileChange, FileVersion, Patch } from "@demur/scope";
import { findBinaries, type NamedBlob } from "./binary.js";
import { diffPairs, type Pair } from "./diff-pairs.js";
import type { ObjectStore } from "./objects.js";

/** Near the longest string that Node can hold. */
export const MAX_TEXT_BYTES = 400 * 2 ** 20;

export async function patchChanges(
  store: ObjectStore,
  changes: readonly FileChange[],
  maxBytes: number,
): Promise<Patch[] | "too-large"> {
  const sides = changes.map(({ path, oldPath = path, before, after }) => ({
    before: blobOf(oldPath, before),
    after: blobOf(path, after),
  }));
  const blobs = sides.flatMap(({ before, after }) => [before, after]).filter((blob) => blob !== undefined);
  const sizes = await store.sizes(blobs.map(({ id }) => id));
  const isBinary = await findBinaries(store, blobs);
  const textId = (blob: NamedBlob | undefined): string | undefined => (blob && !isBinary(blob) ? blob.id : undefined);

  const patches: Patch[] = [];
  const pairs: Pair[] = [];
  let leastBytes = 0;
  for (const [index, change] of changes.entries()) {
    const { before, after } = sides[index] ?? {};
    const newest = change.after ? after : before;
    const binary = newest !== undefined && isBinary(newest);
    const pair: Pair = binary ? {} : { before: textId(before), after: textId(after) };
    patches.push({ ...change, binary, hunks: [] });
    pairs.push(pair.before === pair.after ? {} : pair);
    if (pair.before === pair.after) continue;
    const [oldSize = 0, newSize = 0] = [pair.before, pair.after].map((id) => sizes.get(id ?? ""));
    // Decoding leaves between a quarter and twice the bytes, so sizes alone can refuse a huge change unread.
    leastBytes += Math.max(0, Math.max(oldSize, newSize) / 4 - Math.min(oldSize, newSize) * 2 - 2);
    if (leastBytes > maxBytes || Math.max(oldSize, newSize) > MAX_TEXT_BYTES) return "too-large";
  }
  const hunks = await diffPairs(store, pairs, maxBytes);
  return hunks === "too-large" ? hunks : patches.map((patch, index) => ({ ...patch, hunks: hunks.get(index) ?? [] }));
}

/** A submodule's id names a commit of another repository, so it has no content here. */
export function blobOf(path: string, version: FileVersion | undefined): NamedBlob | undefined {
  return version && version.kind !== "submodule" ? { path, id: version.id } : undefined;
}
