import { isUtf8 } from "node:buffer";
import { decodeText } from "@demur/engine";
import type { FileChange, Patch } from "@demur/scope";
import { isBinary } from "../objects/binary.js";
import { blobIdOf } from "../objects/listing.js";
import { MAX_TEXT_BYTES } from "../objects/read.js";
import type { ObjectStore } from "../objects/store.js";
import { hasFalseMark } from "../objects/typed-lines.js";
import { diffPairs, type Pair, type TextBlob } from "./diff-pairs.js";

interface InspectedBlob extends TextBlob {
  size: number;
  binary: boolean;
  undecodable: boolean;
  falseMark: boolean;
}

/** A larger file is judged by this much of it. */
const MAX_INSPECTED_BYTES = 100 * 2 ** 20;
/** The first byte of each byte order mark. */
const MARK_OPENERS: (number | undefined)[] = [0xef, 0xfe, 0xff];

export async function patchChanges(
  store: ObjectStore,
  changes: readonly FileChange[],
  maxBytes: number,
): Promise<Patch[] | "too-large"> {
  const contents = await inspect(store, changes);
  const patches: Patch[] = [];
  const pairs: Pair[] = [];
  let leastBytes = 0;
  for (const [index, change] of changes.entries()) {
    const sides = [contents[2 * index], contents[2 * index + 1]];
    const { binary = false, undecodable, falseMark } = sides[change.after ? 1 : 0] ?? {};
    patches.push({
      ...change,
      binary,
      ...(undecodable && { undecodable }),
      ...(falseMark && { falseMark }),
      hunks: [],
    });
    const [before, after] = sides.map((side) => (binary || side?.binary ? undefined : side));
    pairs.push(before?.id === after?.id ? {} : { before, after });
    if (before?.id === after?.id) continue;
    // A diff is no smaller than what its file gains or loses, so git need not make one only to have it refused.
    if (!before?.marked && !after?.marked) leastBytes += Math.abs((after?.size ?? 0) - (before?.size ?? 0));
    if (leastBytes > maxBytes || Math.max(before?.size ?? 0, after?.size ?? 0) > MAX_TEXT_BYTES) return "too-large";
  }
  const hunks = await diffPairs(store, pairs, maxBytes);
  return hunks === "too-large" ? hunks : patches.map((patch, index) => ({ ...patch, hunks: hunks.get(index) ?? [] }));
}

/** Two entries for each change: its old version, then its new one. */
async function inspect(store: ObjectStore, changes: readonly FileChange[]): Promise<(InspectedBlob | undefined)[]> {
  const blobs = changes
    .flatMap(({ path, oldPath = path, before, after }) => [
      { path: oldPath, id: blobIdOf(before) },
      { path, id: blobIdOf(after) },
    ])
    .flatMap(({ path, id }, place) => (id ? [{ path, id, place }] : []));
  const contents: InspectedBlob[] = [];
  let at = 0;
  for await (const { id, size, bytes } of store.blobs(
    blobs.map(({ id }) => id),
    MAX_INSPECTED_BYTES,
  )) {
    const { path = "", place = 0 } = blobs[at++] ?? {};
    const binary = await isBinary(path, bytes);
    const marked = MARK_OPENERS.includes(bytes[0]);
    const undecodable = !binary && !isUtf8(bytes) && (!marked || decodeText(bytes).includes("\ufffd"));
    contents[place] = { id, size, binary, marked, undecodable, falseMark: !binary && hasFalseMark(bytes) };
  }
  return contents;
}
