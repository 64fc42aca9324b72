import { type Links, type Review, renderMarkdown } from "@demur/engine";
import { fitMarker, MAX_BODY_BYTES, type Severity } from "@demur/marker";

/** Prose gives way to the marker, down to this much: enough for the verdict. */
const HEADLINE_BYTES = 600;
const GAP = "\n\n";

export interface Body {
  /** The marker, which is also how a run recognises its own review. */
  marker: string;
  notices: string[];
  /** The whole text, with these notices added to the review's. */
  text(notices: readonly string[]): string;
}

export function composeBody(review: Review, options: { blocking: readonly Severity[]; links: Links }): Body {
  const { blocking, links } = options;
  const { text, overflowed, dropped } = fitMarker(review.marker, {
    maxBytes: MAX_BODY_BYTES - HEADLINE_BYTES,
    blocking,
  });
  const maxBytes = MAX_BODY_BYTES - Buffer.byteLength(text) - GAP.length;
  return {
    marker: text,
    notices: sizeNotices(overflowed, dropped),
    text: (notices) =>
      renderMarkdown({ ...review, notices: [...review.notices, ...notices] }, { maxBytes, links, host: "github" }) +
      GAP +
      text,
  };
}

function sizeNotices(overflowed: boolean, dropped: number): string[] {
  if (overflowed)
    return ["There are too many blocking findings to record in one review, so the next run is a full one."];
  return dropped > 0 ? [`Findings that do not block were left out of the record for lack of room: ${dropped}.`] : [];
}
