import { isOpen, type Links, type Review, renderMarkdown } from "@demur/engine";
import { fitMarker, MAX_BODY_BYTES, type Severity } from "@demur/marker";
import { MAX_COMMENTS } from "./threads.js";

/** Prose gives way to the marker, down to this much: enough for the verdict. */
const HEADLINE_BYTES = 600;
const GAP = "\n\n";

export interface Body {
  /** The marker, which is also how a run recognises its own review. */
  marker: string;
  /** What had to be left for later, or out. The text has them along with the review's own. */
  notices: string[];
  text(lateNotice?: string): string;
}

export function composeBody(review: Review, options: { blocking: readonly Severity[]; links: Links }): Body {
  const { blocking, links } = options;
  const { text, overflowed, dropped } = fitMarker(review.marker, {
    maxBytes: MAX_BODY_BYTES - HEADLINE_BYTES,
    blocking,
  });
  const maxBytes = MAX_BODY_BYTES - Buffer.byteLength(text) - GAP.length;
  const notices = [...sizeNotices(overflowed, dropped), ...leftOverNotices(review)];
  return {
    marker: text,
    notices,
    text(lateNotice?: string): string {
      const all = [...review.notices, ...notices, ...(lateNotice ? [lateNotice] : [])];
      return renderMarkdown({ ...review, notices: all }, { maxBytes, links, host: "github" }) + GAP + text;
    },
  };
}

function sizeNotices(overflowed: boolean, dropped: number): string[] {
  if (overflowed)
    return ["There are too many blocking findings to record in one review, so the next run is a full one."];
  return dropped > 0 ? [`Findings that do not block were left out of the record for lack of room: ${dropped}.`] : [];
}

function leftOverNotices({ findings }: Review): string[] {
  const left = findings.filter((each) => isOpen(each) && each.blocking && !each.thread).length - MAX_COMMENTS;
  if (left <= 0) return [];
  return [
    `A review holds ${MAX_COMMENTS} comments. Blocking findings that count, but get their threads on later runs: ${left}.`,
  ];
}
