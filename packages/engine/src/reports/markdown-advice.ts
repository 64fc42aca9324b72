import { isOpen, mayBeFixed, type Review } from "../result.js";
import type { Venue } from "./venue.js";

/** What the reader of a review can do next. */
export function adviceFor(review: Review, venue: Venue): string | undefined {
  const { verdict, previousVerdict, findings, lackedMoney, excused, readOnly } = review;
  const recheck = findings.some(mayBeFixed) && `If an earlier finding is already fixed, ${venue.toRecheck}`;
  if (verdict === "request_changes") return [`**To unblock:** ${venue.toUnblock}`, recheck].filter(Boolean).join(" ");
  if (verdict === "incomplete") return excused ? undefined : `**To finish:** ${venue.toFinish(Boolean(lackedMoney))}`;
  const unblocked = readOnly
    ? "Nothing blocks any more, but the status stays red until someone with write access comments `/demur`."
    : "This change is no longer blocked.";
  const open = findings.filter(isOpen);
  const hasThreads = venue.inThread && open.some(({ thread, status }) => thread || status === "new");
  return [
    previousVerdict === "request_changes" && unblocked,
    open.length > 0 && "What is listed above is advice, and does not fail the check.",
    hasThreads && "A branch rule may still require its threads resolved.",
    recheck,
  ]
    .filter(Boolean)
    .join(" ");
}
