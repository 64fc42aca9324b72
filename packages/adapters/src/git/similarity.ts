/** A text as the sorted hashes of its lines, each with that line's length. Long lines count as several. */
export interface Sketch {
  /** `hash * WEIGHTS + length`, which fits a double exactly. */
  chunks: Float64Array;
  bytes: number;
}

const MAX_CHUNK_BYTES = 64;
const WEIGHTS = 128;
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

export function sketchOf(content: Buffer): Sketch {
  const chunks: number[] = [];
  let hash = FNV_OFFSET;
  let length = 0;
  let bytes = 0;
  for (let at = 0; at < content.length; at++) {
    const byte = content[at] ?? 0;
    if (byte === CARRIAGE_RETURN && content[at + 1] === LINE_FEED) continue;
    hash = Math.imul(hash ^ byte, FNV_PRIME);
    length++;
    if (byte !== LINE_FEED && length < MAX_CHUNK_BYTES && at < content.length - 1) continue;
    chunks.push((hash >>> 0) * WEIGHTS + length);
    bytes += length;
    hash = FNV_OFFSET;
    length = 0;
  }
  return { chunks: Float64Array.from(chunks).sort(), bytes };
}

/** The share of the larger text that both hold, which is also how git measures a rename. */
export function similarity(a: Sketch, b: Sketch): number {
  let common = 0;
  for (let i = 0, j = 0; i < a.chunks.length && j < b.chunks.length; ) {
    const left = a.chunks[i] ?? 0;
    const right = b.chunks[j] ?? 0;
    if (left === right) common += left % WEIGHTS;
    if (left <= right) i++;
    if (right <= left) j++;
  }
  return common / Math.max(a.bytes, b.bytes, 1);
}

/** The `count` smallest distinct hashes: an even sample, and one that similar texts largely share. */
export function landmarksOf({ chunks }: Sketch, count: number): Set<number> {
  const landmarks = new Set<number>();
  for (let at = 0; at < chunks.length && landmarks.size < count; at++) landmarks.add(chunks[at] ?? 0);
  return landmarks;
}
