// None of these lists is paged unless a page is asked for.
import pLimit from "p-limit";
import type { GiteaApi } from "../api.js";
import { partsOf, spotOf } from "../seals.js";
import { type Believed, type GiteaPage, liveSeals, ownReviews, unsettled } from "./conversation.js";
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
  async function threadsIn(some: Iterable<ReviewJson>): Promise<InlineJson[]> {
    const lists = [...some].map((review) => {
      const known = last?.inline.filter((each) => each.pull_request_review_id === review.id) ?? [];
      return known.length > 0 && (isOnlyOurs || !open.includes(review)) ? known : inTurn(listInline, api, pull, review);
    });
    return (await Promise.all(lists)).flat();
  }
  // The threads of what the last run fixed are read once more, in case that run could not mark them.
  const wanted = new Set([...open, ...unsettled(own, 1)]);
  const inline = await threadsIn(wanted);
  // Of two posts at once, one can get the other's comments. So a thread that is missing may be in any review.
  const spots = new Set(inline.map(({ path, position }) => spotOf(path, position)));
  const isWhole = liveSeals(own, 0).every((seal) => spots.has(partsOf(seal).spot));
  const rest = isWhole ? [] : await threadsIn(own.filter((each) => each.comments_count > 0 && !wanted.has(each)));
  return { pull, commentCount, reviews, own, plain, inline: [...inline, ...rest] };
}
