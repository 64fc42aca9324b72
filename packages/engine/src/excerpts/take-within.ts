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
