// None of these lists is paged unless a page is asked for.
import pLimit from "p-limit";
import type { GiteaApi } from "../api.js";
import { type Believed, type GiteaPage, ownReviews, unsettled } from "./conversation.js";
import { type InlineJson, inlineJson, plainJson, type ReviewJson, reviewJson } from "./json.js";

/** With the token's own draft, if it has one. */
export function listReviews(api: GiteaApi, pull: number): Promise<ReviewJson[]> {
  return api.get(`/pulls/${pull}/reviews`, `list the reviews of #${pull}`, reviewJson.array());
}

/** Replies that were written on the page are among them. */
export function listInline(api: GiteaApi, pull: number, { id }: ReviewJson): Promise<InlineJson[]> {
  return api.get(`/pulls/${pull}/reviews/${id}/comments`, `read the threads of #${pull}`, inlineJson.array());
}

/** What `last` holds is asked for again only where it can have changed and matter. */
export async function readPage(
  api: GiteaApi,
  { pull, commentCount }: Pick<GiteaPage, "pull" | "commentCount">,
  believed: Believed,
  last?: GiteaPage,
): Promise<GiteaPage> {
  const reviews = await listReviews(api, pull);
  const plain =
    commentCount === (last?.commentCount ?? 0)
      ? (last?.plain ?? [])
      : await api.get(`/issues/${pull}/comments`, `read the comments on #${pull}`, plainJson.array());
  const own = ownReviews(reviews, believed);
  const open = unsettled(own, 0);
  // Straight after our post, the threads are moments old. Whoever else acts on them posts a review.
  const isOnlyOurs = own.length - 1 === last?.own.length && own.at(-1)?.id === last.posted;
  const inTurn = pLimit(4);
  // The threads of what the last run fixed are read once more, in case that run could not mark them.
  const lists = [...new Set([...open, ...unsettled(own, 1)])].map((review) => {
    const known = last?.inline.filter((each) => each.pull_request_review_id === review.id) ?? [];
    return known.length > 0 && (isOnlyOurs || !open.includes(review)) ? known : inTurn(listInline, api, pull, review);
  });
  return { pull, commentCount, reviews, own, plain, inline: (await Promise.all(lists)).flat() };
}
