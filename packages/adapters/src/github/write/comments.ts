import type { Patch } from "@demur/scope";
import * as z from "zod";
import type { Draft, Pull, ThreadDraft } from "../../forge/forge.js";
import { nameOf } from "../../forge/pull.js";
import { asFailure } from "../../forge/request-failure.js";
import type { GitHubClient } from "../api/client.js";
import { anchorFinder, type CommentSpot } from "./anchor.js";

/** How far git looks for a NUL byte before it calls a file text. */
const SNIFFED_BYTES = 8000;

export interface InlineComment extends ThreadDraft {
  anchor: CommentSpot;
  /** Where else it could go, should GitHub refuse that place. */
  fallbacks(): Promise<CommentSpot[]>;
}

/** The threads for which the diff has any place at all. */
export async function placeComments({ threads, patches, readBytes }: Draft): Promise<InlineComment[]> {
  // We read source files whatever their encoding. GitHub shows no lines for one that git takes for binary.
  async function showsLines({ path, oldPath = path, before, after }: Patch): Promise<boolean> {
    const versions = [before && (await readBytes("before", oldPath)), after && (await readBytes("after", path))];
    return !versions.some((bytes) => bytes?.subarray(0, SNIFFED_BYTES).includes(0));
  }
  const anchorOf = anchorFinder(patches, showsLines);
  const comments: InlineComment[] = [];
  for (const thread of threads) {
    const { finding } = thread;
    const anchor = await anchorOf(finding);
    if (!anchor) continue;
    const fallbacks = async (): Promise<CommentSpot[]> => {
      const others = patches.filter(({ path }) => path !== anchor.path);
      // Only a finding that has to be dismissable is worth a thread in some other file.
      const elsewhere = finding.blocking && (await anchorFinder(others, showsLines)(finding));
      return [...(anchor.lines ? [{ path: anchor.path, exact: false }] : []), ...(elsewhere ? [elsewhere] : [])];
    };
    comments.push({ ...thread, anchor, fallbacks });
  }
  return comments;
}

export function fieldsOf({ path, lines, exact }: CommentSpot, { body }: ThreadDraft): object {
  if (!lines) return { path, body: body(false), subject_type: "file" };
  const range = lines.start < lines.end && { start_line: lines.start, start_side: lines.side };
  return { path, body: body(exact), line: lines.end, side: lines.side, ...range };
}

/**
 * Posts each comment by itself, at the first place that GitHub accepts. One whose fate is unclear is not sent again:
 * the next run sees whether it arrived.
 */
export async function postSingly(
  client: GitHubClient,
  { subject, head }: Pull,
  comments: readonly InlineComment[],
): Promise<{ opened: number; notices: string[] }> {
  const send = (anchor: CommentSpot, comment: InlineComment): Promise<unknown> =>
    client.callOnce({
      route: `POST /pulls/${subject.pull}/comments`,
      to: `open a thread on ${nameOf(subject)}`,
      needs: "pull-requests: write",
      body: { commit_id: head, ...fieldsOf(anchor, comment) },
      reply: z.unknown(),
    });

  let opened = 0;
  let objection = "";
  for (const comment of comments) {
    let failure = await send(comment.anchor, comment).then(() => undefined, asFailure);
    for (const anchor of failure ? await comment.fallbacks() : []) {
      if (failure?.cause.kind === "invalid") failure = await send(anchor, comment).then(() => undefined, asFailure);
    }
    if (!failure) opened++;
    objection = failure?.detail ?? objection;
    // Anything but a refusal of this one comment would befall the rest too.
    if (failure && failure.cause.kind !== "invalid") break;
  }
  const missing = comments.length - opened;
  const notice = `Findings whose comment GitHub did not take (${objection}): ${missing}. Those that block still count, and the next run tries again.`;
  return { opened, notices: missing > 0 ? [notice] : [] };
}
