import {
  type Finding,
  type HostNotice,
  isOpen,
  type Links,
  type Review,
  renderComment,
  renderMarkdown,
  withNotices,
} from "@demur/engine";
import { encodeTag, fitMarker, type Severity } from "@demur/marker";
import type { Dialect } from "./dialect.js";
import type { Draft, Thread, ThreadDraft } from "./forge.js";
import { FIXED_MARK, tagTextOf, WITHDRAWN_MARK } from "./marks.js";
import { routine } from "./wording.js";

/** Prose gives way to the marker, down to this much: enough for the verdict. */
const HEADLINE_BYTES = 600;
const GAP = "\n\n";

export type Style = Dialect & { links: Links; fork: boolean };

export interface ReviewBody extends Pick<Draft, "marker" | "body"> {
  /** What had to be left for later, or out. The body has them along with the review's own. */
  notices: HostNotice[];
}

/** `leftOver` is the number of blocking findings that get no thread in this run. */
export function draftBody(
  review: Review,
  { blocking, leftOver }: { blocking: readonly Severity[]; leftOver: number },
  style: Style,
): ReviewBody {
  const { links, maxBodyBytes, maxThreads } = style;
  const { text, overflowed, dropped } = fitMarker(review.marker, { maxBytes: maxBodyBytes - HEADLINE_BYTES, blocking });
  const maxBytes = maxBodyBytes - Buffer.byteLength(text) - GAP.length;
  const notices = [
    overflowed
      ? routine("There are too many blocking findings to record in one review, so the next run is a full one.")
      : dropped > 0 && routine(`Findings that do not block were left out of the record for lack of room: ${dropped}.`),
    leftOver > 0 &&
      `A review holds ${maxThreads} comments. Blocking findings that count, but get their threads on later runs: ${leftOver}.`,
  ].filter((notice) => notice !== false);
  const prose = (late: readonly string[] = []): string =>
    renderMarkdown(withNotices(review, [...notices, ...late]), { maxBytes, links, venue: style });
  return { marker: text, notices, body: (late) => prose(late) + GAP + text };
}

export function draftThread(finding: Finding, { findings, marker }: Review, style: Style): ThreadDraft {
  const { subject, head, spend } = marker;
  const stored = marker.findings.find(({ fingerprint }) => fingerprint === finding.fingerprint);
  if (!stored) throw new Error(`The marker lacks the open finding ${finding.fingerprint}.`);
  // If the marker is damaged, this number is all that is left of a blocker whose comment was deleted or never posted.
  const blockers = findings.filter((each) => isOpen(each) && each.blocking).length || undefined;
  const tag = encodeTag({ subject, head, totalUsd: spend.totalUsd, finding: stored, blockers });
  return { finding, body: (exact) => commentOn(finding, exact, tag, style) };
}

/** A thread's first comment once its finding is fixed, withdrawn, or open again. */
export function amendedComment(finding: Finding, thread: Thread, style: Style): string {
  const marks = finding.status === "fixed" ? [FIXED_MARK] : finding.status === "withdrawn" ? [WITHDRAWN_MARK] : [];
  return commentOn(finding, false, [...marks, tagTextOf(thread)].join("\n"), style);
}

function commentOn(finding: Finding, exact: boolean, ending: string, style: Style): string {
  const { links, fork, maxBodyBytes } = style;
  const maxBytes = maxBodyBytes - GAP.length - ending.length;
  return renderComment(finding, { exact, venue: style, links, fork, maxBytes }) + GAP + ending;
}
