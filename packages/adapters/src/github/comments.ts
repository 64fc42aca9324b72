import { type Finding, isOpen, type Links, type Review, renderComment } from "@demur/engine";
import { encodeTag, MAX_BODY_BYTES } from "@demur/marker";
import type { Patch } from "@demur/scope";
import type { FetchedRepository } from "../git/index.js";
import { type Anchor, anchorFinder } from "./anchor.js";
import { MAX_COMMENTS } from "./threads.js";

/** The opening of a thread that a finding lacks. */
export interface Comment {
  finding: Finding;
  anchor: Anchor;
  body: string;
}

/** How far git looks for a NUL byte before it calls a file text. */
const SNIFFED_BYTES = 8000;

/** Every blocking finding needs a thread, since that is how it is dismissed. Any other gets one when it is new. */
function needingThreads(findings: readonly Finding[], limit: number): Finding[] {
  const bare = findings.filter((finding) => isOpen(finding) && !finding.thread);
  const advisory = bare.filter(({ blocking, status }) => !blocking && status === "new");
  return [...bare.filter(({ blocking }) => blocking), ...advisory.slice(0, limit)].slice(0, MAX_COMMENTS);
}

export async function draftComments(
  review: Review,
  options: { limit: number; links: Links; repository: Pick<FetchedRepository, "readBytes"> },
): Promise<Comment[]> {
  const { head, mergeBase } = review.marker;

  // We read source files whatever their encoding. GitHub shows no lines for one that git takes for binary.
  async function showsLines({ path, oldPath = path, before, after }: Patch): Promise<boolean> {
    const versions = [
      before && (await options.repository.readBytes(mergeBase, oldPath)),
      after && (await options.repository.readBytes(head, path)),
    ];
    return !versions.some((bytes) => bytes?.subarray(0, SNIFFED_BYTES).includes(0));
  }

  const anchorOf = anchorFinder(review.patches, showsLines);
  const comments: Comment[] = [];
  for (const finding of needingThreads(review.findings, options.limit)) {
    const anchor = await anchorOf(finding);
    if (anchor) comments.push(commentAt(anchor, finding, review, options.links));
  }
  return comments;
}

export function commentAt(anchor: Anchor, finding: Finding, { marker, findings }: Review, links: Links): Comment {
  const stored = marker.findings.find(({ fingerprint }) => fingerprint === finding.fingerprint);
  if (!stored) throw new Error(`The marker lacks the open finding ${finding.fingerprint}.`);
  const { subject, head, spend } = marker;
  const blocking = findings.filter((each) => isOpen(each) && each.blocking);
  // Those that are left over have no tag, so their number is all that would outlive a damaged marker.
  const blockers = blocking.filter(({ thread }) => !thread).length > MAX_COMMENTS ? blocking.length : undefined;
  const tail = `\n\n${encodeTag({ subject, head, totalUsd: spend.totalUsd, finding: stored, blockers })}`;
  const prose = renderComment(finding, { exact: anchor.exact, links, maxBytes: MAX_BODY_BYTES - tail.length });
  return { finding, anchor, body: prose + tail };
}
