import * as z from "zod";
import type { Body } from "./body.js";
import { type Client, MAX_ATTEMPTS } from "./client.js";
import type { Comment } from "./comments.js";
import { asFailure, GitHubFailure } from "./failure.js";
import { nameOf, type Pull, readPull, whatMoved } from "./pull.js";
import type { PostedReview } from "./reviews.js";

export interface Draft {
  event: "REQUEST_CHANGES" | "COMMENT";
  body: Body;
  /** All anchored on lines: a review cannot carry a comment on a whole file. */
  comments: readonly Comment[];
  /** A notice for the body, once the comments have had to be left out. */
  refusal?: string;
}

export type Interruption =
  /** The review no longer describes the pull request. */
  | { kind: "superseded"; why: string }
  /** Another run posted, too late for this one to join its findings. */
  | { kind: "overtaken"; why: string };

export type Posting = { kind: "posted"; url?: string; refusal?: string } | Interruption;

/** Time for a review that GitHub is still storing to show in its lists. */
const SETTLING_MS = 2000;

/**
 * Posts exactly one review. GitHub has stored reviews that it answered with an error, so nothing is sent again until
 * `newReviews`, which lists ours that have appeared since the history was read, shows that it did not arrive.
 */
export async function postReview(
  client: Client,
  pull: Pull,
  first: Draft,
  newReviews: () => Promise<PostedReview[]>,
): Promise<Posting> {
  let draft = first;
  for (let attempt = 1; ; attempt++) {
    const outcome = await send(client, pull, draft).catch(asFailure);
    if (!(outcome instanceof GitHubFailure)) return { kind: "posted", url: outcome.html_url, refusal: draft.refusal };
    const { kind, detail } = outcome.cause;
    if (outcome.isDenial || kind === "unauthorized") throw outcome;
    if (/commitOID is not part/i.test(detail)) return { kind: "superseded", why: "The branch was rewritten" };

    const isWorthRepeating = await client.waitOut(outcome, attempt, SETTLING_MS);
    const arrived = await newReviews();
    const own = arrived.find(({ body }) => body.includes(draft.body.marker));
    if (own) {
      // What survives a rejection is the body alone.
      const stored = (kind === "invalid" && withoutComments(draft, detail)) || draft;
      return { kind: "posted", url: own.url, refusal: stored.refusal };
    }
    // Ours would now be the newest marker, and it knows nothing of that run's findings.
    if (arrived.length > 0) return { kind: "overtaken", why: "Another run posted while this one was retrying" };
    const next = kind === "invalid" ? plainer(draft, first, detail) : isWorthRepeating && draft;
    if (!next) throw outcome;
    const moved = whatMoved(pull, await readPull(client, pull.subject));
    if (moved) return { kind: "superseded", why: moved };
    // A review with many comments is slow to store, which may be the very reason for the failures.
    const isLastTry = kind === "unclear" && attempt + 1 === MAX_ATTEMPTS;
    draft = (isLastTry && withoutComments(next, detail)) || next;
  }
}

/** The draft without the part that GitHub most likely objects to, if there is any left to give up. */
function plainer(draft: Draft, first: Draft, objection: string): Draft | undefined {
  const blamesEvent = draft.comments.length === 0 || /request changes|not permitted/i.test(objection);
  return draft.event !== "COMMENT" && blamesEvent ? { ...first, event: "COMMENT" } : withoutComments(draft, objection);
}

function withoutComments(draft: Draft, objection: string): Draft | undefined {
  if (draft.comments.length === 0) return undefined;
  const refusal = `GitHub refused the inline comments (${objection}). Blocking findings get their threads on the next run.`;
  return { ...draft, comments: [], refusal };
}

function send(client: Client, pull: Pull, { event, body, comments, refusal }: Draft): Promise<{ html_url?: string }> {
  return client.callOnce({
    route: `POST /pulls/${pull.subject.pull}/reviews`,
    to: `post the review on ${nameOf(pull.subject)}`,
    needs: "pull-requests: write",
    body: { commit_id: pull.head, event, body: body.text(refusal), comments: comments.map(fieldsOf) },
    reply: z.object({ html_url: z.string().optional() }),
  });
}

function fieldsOf({ anchor: { path, lines }, body }: Comment): object {
  const range = lines && lines.start < lines.end && { start_line: lines.start, start_side: lines.side };
  return { path, body, line: lines?.end, side: lines?.side, ...range };
}
