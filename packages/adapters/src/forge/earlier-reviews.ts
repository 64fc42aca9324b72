import { type Finding, isOpen } from "@demur/engine";
import type { Subject } from "@demur/marker";
import type { Amendment } from "./forge.js";
import { isOurs, type Snapshot } from "./history.js";
import { markerTextOf, saysFixed } from "./marks.js";
import { pointerTo } from "./wording.js";

/**
 * What keeps our reviews before the newest out of the way. Hiding one may hide its threads, so one with an open finding
 * is only cut down to a pointer. It keeps its marker, which is what a damaged newer one is recovered from.
 */
export function retirements(
  { reviews, threads }: Pick<Snapshot, "reviews" | "threads">,
  findings: readonly Finding[],
  subject: Subject,
): Amendment[] {
  const open = new Map(findings.filter(isOpen).map((finding) => [finding.fingerprint, finding]));
  const openThreads = threads.filter(({ url, body, tag }) => {
    const finding = open.get(tag.finding.fingerprint);
    // Only a finding's newest thread can dismiss it. Until that is known, any may be it.
    return finding && !saysFixed({ body }) && (finding.thread?.url ?? url) === url;
  });
  const holding = new Set(openThreads.map(({ reviewId }) => reviewId));

  const newest = reviews.findLast((review) => isOurs(review, subject));
  if (!newest) return [];
  // Telling whose a review is takes decoding its marker, and most were folded long ago.
  const earlier = reviews
    .slice(0, reviews.indexOf(newest))
    .filter((review) => (!review.folded || holding.has(review.id)) && isOurs(review, subject));
  return earlier.flatMap((review): Amendment[] => {
    if (!holding.has(review.id)) return [{ kind: "fold-review", review }];
    const body = `${pointerTo(newest.url)}\n\n${markerTextOf(review)}`;
    return [
      ...(review.editable && review.body !== body ? [{ kind: "edit-review" as const, review, body }] : []),
      ...(review.folded ? [{ kind: "unfold-review" as const, review }] : []),
    ];
  });
}
