import * as z from "zod";
import type { Draft, Posting } from "../../forge/forge.js";
import { MAX_ATTEMPTS } from "../../forge/patience.js";
import { nameOf } from "../../forge/pull.js";
import { asFailure, RequestFailure } from "../../forge/request-failure.js";
import type { GitHubClient } from "../api/client.js";
import { fieldsOf, type InlineComment, placeComments, postSingly } from "./comments.js";

/** Time for a review that GitHub is still storing to show in its lists. */
const SETTLING_MS = 2000;

/**
 * Posts exactly one review. GitHub has stored reviews that it answered with an error, so none is sent again before a
 * look for it. `clearPending` removes a pending review that the newest reading showed.
 */
export async function postReview(
  client: GitHubClient,
  draft: Draft,
  clearPending: () => Promise<void>,
): Promise<Posting> {
  const comments = await placeComments(draft);
  let event = draft.requestsChanges ? "REQUEST_CHANGES" : "COMMENT";
  // A review cannot carry a comment on a whole file.
  let batch = comments.filter(({ anchor }) => anchor.lines);
  let opened = 0;
  const notices: string[] = [];

  async function sendSingly(some: readonly InlineComment[]): Promise<void> {
    batch = batch.filter((comment) => !some.includes(comment));
    const sent = await postSingly(client, draft.pull, some);
    opened += sent.opened;
    notices.push(...sent.notices);
  }

  await clearPending();
  await sendSingly(comments.filter((comment) => !batch.includes(comment)));
  for (let attempt = 1; ; attempt++) {
    if (draft.onlyForThreads && opened + batch.length === 0) return { kind: "needless", notices };
    const outcome = await send(client, draft, { event, batch, notices }).catch(asFailure);
    if (!(outcome instanceof RequestFailure)) return { kind: "posted", url: outcome.html_url, notices, warnings: [] };
    const { kind, detail } = outcome.cause;
    if (outcome.isDenial || kind === "unauthorized") throw outcome;
    if (/commitOID is not part/i.test(detail)) return { kind: "superseded", why: "The branch was rewritten" };

    const isWorthRepeating = await client.waitOut(outcome, attempt, SETTLING_MS);
    const seen = await draft.lookBack();
    // What survives a rejection is the body alone.
    if (seen?.kind === "posted" && kind === "invalid") await sendSingly(batch);
    if (seen) return seen.kind === "posted" ? { ...seen, notices } : seen;

    const blamesEvent = batch.length === 0 || /request changes|not permitted/i.test(detail);
    if (kind !== "invalid") {
      if (!isWorthRepeating) throw outcome;
      // A review with many comments is slow to store, which may be the very reason for the failures.
      if (kind === "unclear" && attempt + 1 === MAX_ATTEMPTS) await sendSingly(batch);
    } else if (/pending review/i.test(detail) && attempt < MAX_ATTEMPTS) await clearPending();
    else if (event !== "COMMENT" && blamesEvent) event = "COMMENT";
    // One bad comment rejects them all, and GitHub does not say which it was.
    else if (batch.length > 0) await sendSingly(batch);
    else throw outcome;
  }
}

function send(
  client: GitHubClient,
  { pull, body }: Draft,
  { event, batch, notices }: { event: string; batch: readonly InlineComment[]; notices: readonly string[] },
): Promise<{ html_url?: string }> {
  const comments = batch.map((comment) => fieldsOf(comment.anchor, comment));
  return client.callOnce({
    route: `POST /pulls/${pull.subject.pull}/reviews`,
    to: `post the review on ${nameOf(pull.subject)}`,
    needs: "pull-requests: write",
    body: { commit_id: pull.head, event, body: body(notices), comments },
    reply: z.object({ html_url: z.string().optional() }),
  });
}
