import type { Links, Review, Settings } from "@demur/engine";
import * as z from "zod";
import type { FetchedRepository } from "../git/index.js";
import { composeBody } from "./body.js";
import type { Client } from "./client.js";
import { type Comment, commentAt, draftComments } from "./comments.js";
import { asFailure } from "./failure.js";
import { type Interruption, postReview } from "./post-review.js";
import { nameOf, type Pull } from "./pull.js";
import { isOurs, listReviews, type PostedReview } from "./reviews.js";

export interface Destination {
  client: Client;
  pull: Pull;
  settings: Settings;
  repository: Pick<FetchedRepository, "readBytes">;
  links: Links;
  /** As they stood when the review was concluded. */
  reviews: readonly PostedReview[];
}

export type Publication =
  /** `warnings` are the lesser steps that failed. `notices` went into the review. */
  { kind: "posted" | "unchanged"; url?: string; notices: string[]; warnings: string[] } | Interruption;

/** Posts the review if it has anything to add, and withdraws our requests for changes once nothing blocks. */
export async function publish(review: Review, to: Destination): Promise<Publication> {
  const comments = await draftComments(review, { ...to, limit: to.settings.limits.comments });
  const hasNews = review.stateChanged || review.verdict !== review.previousVerdict || comments.length > 0;
  const publication: Publication = hasNews
    ? await post(review, comments, to)
    : { kind: "unchanged", notices: [], warnings: [] };
  if ("why" in publication || review.verdict === "request_changes") return publication;
  return { ...publication, warnings: [...publication.warnings, ...(await withdrawRequests(to))] };
}

async function post(review: Review, comments: readonly Comment[], to: Destination): Promise<Publication> {
  const { client, pull, settings, links } = to;
  const body = composeBody(review, { blocking: settings.block_on.severities, links });
  const inline = comments.filter(({ anchor }) => anchor.lines);
  const event = review.verdict === "request_changes" ? "REQUEST_CHANGES" : "COMMENT";
  const known = new Set(to.reviews.map(({ id }) => id));
  const newReviews = async (): Promise<PostedReview[]> => {
    const reviews = await listReviews(client, pull.subject, settings.state.trusted);
    return reviews.filter((each) => !known.has(each.id) && isOurs(each, pull.subject));
  };
  const posting = await postReview(client, pull, { event, body, comments: inline }, newReviews);
  if (posting.kind !== "posted") return posting;
  // Reading and posting are two requests. A blocker that landed between them must not end under this run's green check.
  if (event === "COMMENT" && (await newReviews()).some(({ requestsChanges }) => requestsChanges)) {
    return { kind: "overtaken", why: "Another run requested changes just as this one posted" };
  }

  // Lines that GitHub refuses run after run would leave a blocker that nobody can dismiss. A file is always accepted.
  const refusedAgain = (posting.refusal ? inline : [])
    .filter(({ finding }) => finding.status === "carried")
    .map(({ finding, anchor }) => commentAt({ path: anchor.path, exact: false }, finding, review, links));
  const warnings = await commentOnFiles([...comments.filter(({ anchor }) => !anchor.lines), ...refusedAgain], to);
  const notices = posting.refusal ? [...body.notices, posting.refusal] : body.notices;
  return { kind: "posted", url: posting.url, notices, warnings };
}

/** Never repeated: the next run sees which of them arrived. */
async function commentOnFiles(comments: readonly Comment[], { client, pull }: Destination): Promise<string[]> {
  try {
    for (const { anchor, body } of comments) {
      await client.callOnce({
        route: `POST /pulls/${pull.subject.pull}/comments`,
        to: `open a thread on ${nameOf(pull.subject)}`,
        needs: "pull-requests: write",
        body: { commit_id: pull.head, path: anchor.path, subject_type: "file", body },
        reply: z.unknown(),
      });
    }
    return [];
  } catch (error) {
    return [asFailure(error).message];
  }
}

/** A later comment leaves a request for changes standing, so each has to be dismissed. */
async function withdrawRequests({ client, pull, reviews }: Destination): Promise<string[]> {
  for (const { id } of reviews.filter((review) => review.requestsChanges && isOurs(review, pull.subject))) {
    try {
      await client.call({
        route: `PUT /pulls/${pull.subject.pull}/reviews/${id}/dismissals`,
        to: `withdraw an earlier request for changes on ${nameOf(pull.subject)}`,
        needs: "pull-requests: write",
        body: { message: `Nothing blocks as of ${pull.head.slice(0, 7)}.`, event: "DISMISS" },
        reply: z.unknown(),
      });
    } catch (error) {
      const { message, cause } = asFailure(error);
      if (/a dismissed/i.test(cause.detail)) continue;
      return [`${message}\nIf the base branch restricts who may dismiss reviews, one of those people has to do it.`];
    }
  }
  return [];
}
