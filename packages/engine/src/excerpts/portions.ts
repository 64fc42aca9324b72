// How much of a list goes into a prompt, and how a list is spread over several.

export function totalBytes(items: readonly { bytes: number }[]): number {
  return items.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** The items that fit in `maxBytes` together, preferring the earlier. */
export function takeWithin<T>(items: readonly T[], maxBytes: number, bytesOf: (item: T) => number): T[] {
  let left = maxBytes;
  return items.filter((item) => {
    const bytes = bytesOf(item);
    if (bytes > left) return false;
    left -= bytes;
    return true;
  });
}

export function linesWithin(lines: readonly string[], maxBytes: number): string[] {
  return takeWithin(lines, maxBytes, (line) => Buffer.byteLength(line) + 1);
}

/** All the items, in order. One that is larger than `maxBytes` is a batch of its own. */
export function inBatches<T>(
  items: readonly T[],
  maxBytes: number,
  bytesOf: (item: T) => number,
  maxItems = Number.POSITIVE_INFINITY,
): T[][] {
  const batches: T[][] = [];
  let left = 0;
  for (const item of items) {
    const bytes = bytesOf(item);
    const last = batches.at(-1);
    if (last && last.length < maxItems && bytes <= left) last.push(item);
    else {
      batches.push([item]);
      left = maxBytes;
    }
    left -= bytes;
  }
  return batches;
}

/** The first half of `items`, and the second. */
export function inTwo<T>(items: readonly T[]): T[][] {
  const middle = Math.ceil(items.length / 2);
  return [items.slice(0, middle), items.slice(middle)].filter((half) => half.length > 0);
}
