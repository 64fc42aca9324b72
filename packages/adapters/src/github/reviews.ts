import { decodeMarker, type PastReview, type Subject } from "@demur/marker";
import * as z from "zod";
import type { Client } from "./client.js";
import { pagesOf } from "./pages.js";
import { isBot, isTampered, isTrusted, loginOf, WRITING_FIELDS, writing } from "./writing.js";

export interface PostedReview extends PastReview {
  id: string;
  url: string;
  byBot: boolean;
  requestsChanges: boolean;
}

const listing = {
  what: "the earlier reviews",
  connection: "reviews",
  fields: `fullDatabaseId url state ${WRITING_FIELDS}`,
  node: writing.extend({ fullDatabaseId: z.coerce.string(), url: z.string(), state: z.string() }),
} as const;

/** The submitted reviews by the token's own identity or one of `trusted`, oldest first. */
export async function listReviews(
  client: Client,
  subject: Subject,
  trusted: readonly string[],
): Promise<PostedReview[]> {
  const reviews: PostedReview[] = [];
  for await (const { viewer, nodes } of pagesOf(client, subject, listing)) {
    for (const node of nodes) {
      if (node.state === "PENDING" || !node.author || !isTrusted(node, [viewer, ...trusted])) continue;
      reviews.push({
        id: node.fullDatabaseId,
        url: node.url,
        body: node.body,
        tampered: isTampered(node),
        byBot: isBot(loginOf(node.author)),
        requestsChanges: node.state === "CHANGES_REQUESTED",
      });
    }
  }
  return reviews;
}

/** A trusted identity also writes reviews of its own: another workflow's, or those of the person whose token this is. */
export function isOurs(review: PostedReview, subject: Subject): boolean {
  const decoded = decodeMarker(review.body);
  if (decoded.kind === "absent" || decoded.kind === "malformed") {
    return review.byBot && (review.tampered || decoded.kind === "malformed");
  }
  const { repository, pull } = decoded.kind === "found" ? decoded.marker.subject : decoded.overflow.subject;
  return pull === subject.pull && repository.toLowerCase() === subject.repository.toLowerCase();
}
