// A pull request's reviews and comments, as the API has them. None of these lists is paged unless a page is asked for.
import type { Subject } from "@demur/marker";
import * as z from "zod";
import { nameOf } from "../../forge/pull.js";
import type { RestClient } from "../../forge/rest.js";
import { time } from "../../forge/time.js";
import { account } from "./account.js";
import { routeOf } from "./pulls.js";

export const reviewJson = z.object({
  id: z.number(),
  /** Absent for a request that a team review. */
  user: account.nullish(),
  state: z.string(),
  /** As it was posted, whatever the page shows now. */
  body: z.string(),
  commit_id: z.string(),
  comments_count: z.number(),
  submitted_at: time,
  /** It ends in the id of the page's copy of the body, and is empty once that is deleted. */
  html_url: z.string(),
});

const plainJson = z.object({ id: z.number(), user: account, body: z.string(), created_at: time, updated_at: time });
const inlineJson = plainJson.extend({
  resolver: account.nullish(),
  pull_request_review_id: z.number(),
  path: z.string(),
  position: z.number(),
  html_url: z.string(),
});

export type ReviewJson = z.infer<typeof reviewJson>;
export type PlainJson = z.infer<typeof plainJson>;
export type InlineJson = z.infer<typeof inlineJson>;

/** With the token's own draft, if it has one. */
export function listReviews(client: RestClient, subject: Subject): Promise<ReviewJson[]> {
  const to = `list the reviews of ${nameOf(subject)}`;
  return client.call({ route: `GET ${routeOf(subject)}/reviews`, to, reply: reviewJson.array() });
}

/** Replies that were written on the page are among them. */
export function listInline(client: RestClient, subject: Subject, { id }: ReviewJson): Promise<InlineJson[]> {
  const to = `read the threads of ${nameOf(subject)}`;
  return client.call({ route: `GET ${routeOf(subject)}/reviews/${id}/comments`, to, reply: inlineJson.array() });
}

export function listPlain(client: RestClient, subject: Subject): Promise<PlainJson[]> {
  const to = `read the comments on ${nameOf(subject)}`;
  return client.call({ route: `GET ${routeOf(subject, "issues")}/comments`, to, reply: plainJson.array() });
}
