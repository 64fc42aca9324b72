import pLimit from "p-limit";
import type { Conversation } from "../../forge/forge.js";
import type { RestClient } from "../../forge/rest.js";
import type { GiteaUser } from "./account.js";
import { conversationOf, ownReviews, unsettled } from "./conversation.js";
import type { PullReading } from "./pulls.js";
import { type InlineJson, listInline, listPlain, listReviews, type PlainJson, type ReviewJson } from "./reviews.js";

const AT_ONCE = 4;

/** One reading of a pull request. */
export interface GiteaPage {
  conversation: Conversation;
  reviews: ReviewJson[];
  /** Those of trusted accounts. */
  own: ReviewJson[];
  /** By the review's id. */
  inline: Map<number, InlineJson[]>;
  plain: PlainJson[];
  commentCount: number;
  /** The review that we posted on the strength of this reading. */
  posted?: number;
}

/** What `last` read is asked for again only where it can have changed and matter. */
export async function readPage(
  client: RestClient,
  { pull: { subject }, commentCount }: Pick<PullReading, "pull" | "commentCount">,
  believed: { self: GiteaUser; trusted: readonly string[] },
  last?: GiteaPage,
): Promise<GiteaPage> {
  const isUncommented = commentCount === (last?.commentCount ?? 0);
  const [reviews, plain] = await Promise.all([
    listReviews(client, subject),
    isUncommented ? (last?.plain ?? []) : listPlain(client, subject),
  ]);
  const own = ownReviews(reviews, believed);
  // Straight after our post, the threads are moments old. Whoever else acts on them posts a review.
  const isOnlyOurs = last?.posted !== undefined && own.length === last.own.length + 1 && own.at(-1)?.id === last.posted;
  const changing = new Set(isOnlyOurs ? [] : unsettled(own, 0));
  // The threads of what the last run fixed are read once more, in case that run could not mark them.
  const wanted = new Set([...unsettled(own, 0), ...unsettled(own, 1)]);
  const inTurn = pLimit(AT_ONCE);
  const inline = await Promise.all(
    [...wanted].map(async (review): Promise<[number, InlineJson[]]> => {
      const known = changing.has(review) ? undefined : last?.inline.get(review.id);
      return [review.id, known ?? (await inTurn(listInline, client, subject, review))];
    }),
  );
  const conversation = conversationOf({ reviews, inline: inline.flatMap(([, some]) => some), plain }, believed);
  return { conversation, reviews, own, inline: new Map(inline), plain, commentCount };
}
