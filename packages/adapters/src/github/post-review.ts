import { DemurError } from "@demur/engine";
import * as z from "zod";
import type { Body } from "./body.js";
import type { Client } from "./client.js";
import type { Comment } from "./comments.js";
import { asFailure, GitHubFailure } from "./failure.js";
import { nameOf, type Pull } from "./pull.js";
import { isOurs, type PostedReview } from "./reviews.js";

export interface Draft {
  requestsChanges: boolean;
  body: Body;
  notices: readonly string[];
  /** All anchored on lines: a review cannot carry a comment on a whole file. */
  comments: readonly Comment[];
}

export type Posting =
  /** `refusal` is present when the review went out without its comments, and says so. */
  | { kind: "posted"; url?: string; refusal?: string }
  /** The reviewed commit is no longer part of the pull request. */
  | { kind: "superseded" };

/**
 * Posts exactly one review. GitHub has stored reviews that it answered with an error, so nothing is sent again until
 * `newReviews`, those that have appeared since the history was read, shows that it did not arrive.
 */
export async function postReview(
  client: Client,
  pull: Pull,
  draft: Draft,
  newReviews: () => Promise<PostedReview[]>,
): Promise<Posting> {
  let event = draft.requestsChanges ? "REQUEST_CHANGES" : "COMMENT";
  let refusal: string | undefined;
  for (let attempt = 1; ; ) {
    const body = draft.body.text(refusal ? [...draft.notices, refusal] : draft.notices);
    const comments = refusal ? [] : draft.comments.map(fieldsOf);
    const outcome = await client
      .callOnce({
        route: `POST /pulls/${pull.subject.pull}/reviews`,
        to: `post the review on ${nameOf(pull.subject)}`,
        needs: "pull-requests: write",
        body: { commit_id: pull.head, event, body, comments },
        reply: z.object({ html_url: z.string().optional() }),
      })
      .catch(asFailure);
    if (!(outcome instanceof GitHubFailure)) return { kind: "posted", url: outcome.html_url, refusal };

    const { kind, detail } = outcome.cause;
    if (outcome.isDenial || kind === "unauthorized") throw outcome;
    let givesUp = false;
    if (kind !== "invalid") {
      givesUp = await client.waitOut(outcome, attempt++).then(
        () => false,
        (error) => Boolean(asFailure(error)),
      );
    } else if (/commitOID is not part/i.test(detail)) {
      return { kind: "superseded" };
    } else if (event !== "COMMENT" && (comments.length === 0 || /request changes|not permitted/i.test(detail))) {
      event = "COMMENT";
    } else if (comments.length > 0) {
      refusal = `GitHub refused the inline comments (${detail}). Blocking findings get their threads on the next run.`;
    } else {
      givesUp = true;
    }

    const arrived = (await newReviews()).filter((review) => isOurs(review, pull.subject));
    const own = arrived.find((review) => review.body.includes(draft.body.marker));
    if (own) return { kind: "posted", url: own.url, refusal };
    if (givesUp) throw outcome;
    // Ours would now be the newest marker, and it knows nothing of that run's findings.
    if (arrived.length > 0) {
      throw new DemurError(
        "Another run posted its review while this one was retrying, so this one was not posted.\nRun again.",
      );
    }
  }
}

function fieldsOf({ anchor: { path, lines }, body }: Comment): object {
  const range = lines && lines.start < lines.end && { start_line: lines.start, start_side: lines.side };
  return { path, body, line: lines?.end, side: lines?.side, ...range };
}
