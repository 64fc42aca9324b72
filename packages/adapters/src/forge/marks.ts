// Hidden marks, by which a later run knows its own comments without reading their prose.
import type { PostedReview, Reply, Thread } from "./forge.js";

/** In a thread's first comment, before its tag, once that says that the finding is fixed. */
export const FIXED_MARK = "<!-- demur:fixed -->";

/** The same, while that says that the finding's lines are no part of the change. */
export const WITHDRAWN_MARK = "<!-- demur:withdrawn -->";

const ANSWER_MARK = /<!-- demur:answer (\w+) -->\s*$/;
const MARKER_START = "<!-- demur:state:";
const TAG_START = "<!-- demur:finding:";

export function answerMark(question: Pick<Reply, "id">): string {
  return `<!-- demur:answer ${question.id} -->`;
}

/** The id of the comment that this reply answers, if it is an answer of ours. */
export function answeredBy({ trusted, body }: Reply): string | undefined {
  return trusted ? ANSWER_MARK.exec(body)?.[1] : undefined;
}

export function saysFixed({ body }: Pick<Thread, "body">): boolean {
  return body.includes(FIXED_MARK);
}

/** The marker that ends a review, exactly as it stands. Empty if there is none. */
export function markerTextOf({ body }: Pick<PostedReview, "body">): string {
  const start = body.lastIndexOf(MARKER_START);
  return start === -1 ? "" : body.slice(start);
}

/** By author, the body of their last review that seems to hold a marker. */
export function markersByAuthor(reviews: readonly { login?: string; body: string }[]): Map<string, string> {
  return new Map(reviews.flatMap(({ login, body }) => (login && body.includes(MARKER_START) ? [[login, body]] : [])));
}

/** The tag that ends a thread's first comment, exactly as it stands. */
export function tagTextOf({ body }: Pick<Thread, "body">): string {
  return body.slice(body.lastIndexOf(TAG_START));
}
