const OPENING = "<details><summary>Outdated: a newer review follows</summary>";

/** An earlier review as one line, for a host that cannot hide it. Its marker stays last, as it was. */
export function folded(review: string): string {
  const markerAt = review.lastIndexOf("<!--");
  const end = markerAt === -1 ? review.length : markerAt;
  return `${OPENING}\n\n${review.slice(0, end).trimEnd()}\n\n</details>\n\n${review.slice(end)}`;
}

/** A review that is not folded opens with its verdict. */
export function isFolded(review: string): boolean {
  return review.startsWith("<details>");
}

/** What folding adds to a review. */
export const FOLD_BYTES = folded("").length;
