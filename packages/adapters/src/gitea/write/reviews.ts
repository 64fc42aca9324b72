// A review's stored body never changes, so new state takes a new review. What the page shows of it can be edited.
import * as z from "zod";
import { folded } from "../../forge/fold.js";
import { type Amendment, asForgeFailure, type Draft, type Posting } from "../../forge/forge.js";
import { markerTextOf } from "../../forge/marks.js";
import { nameOf } from "../../forge/pull.js";
import { asFailure } from "../../forge/request-failure.js";
import { shownReview } from "../read/conversation.js";
import type { ReviewJson } from "../read/reviews.js";
import { type LineComment, partsOf, proseOf, type Seal, sealOf, sealsIn, withSeals } from "../seals.js";
import { placeThreads } from "./place.js";
import { submit, type WriteTarget } from "./submit.js";

export interface ReviewTarget extends WriteTarget {
  /** For tags that were edited, and that the next review has to seal. */
  unsealed: Seal[];
}

export async function post(target: ReviewTarget, draft: Draft): Promise<Posting> {
  const { own } = target.page;
  const taken = own.flatMap(({ body }) => sealsIn(body)).map((seal) => partsOf(seal).spot);
  const send = async (comments: LineComment[], notices: string[]): Promise<Posting> => {
    const body = withSeals(draft.body(notices), [...target.unsealed, ...comments.map(sealOf)]);
    const posting = await submit(target, { body, comments }, draft.lookBack);
    return posting.kind === "posted" ? { ...posting, notices } : posting;
  };
  const posting = await send(placeThreads(draft, taken), []).catch((error): Posting | Promise<Posting> => {
    const { isDenial, detail } = asFailure(error);
    if (isDenial || draft.threads.length === 0) throw error;
    const notices = [
      `The server took no threads (${detail}). Blocking findings count, and get theirs on the next run.`,
    ];
    return draft.onlyForThreads ? { kind: "needless", notices } : send([], notices);
  });

  const earlier = shownReview(own);
  if (posting.kind === "posted" && earlier?.html_url) {
    await show(target, earlier, folded(proseOf(earlier.body))).catch((error) =>
      posting.warnings.push(asForgeFailure(error).message),
    );
  }
  return posting;
}

/** Gitea 1.25 cannot resolve by API, and no review of ours is hidden or requests changes. */
export async function amend(target: ReviewTarget, amendment: Amendment): Promise<void> {
  if (amendment.kind === "edit-review") return record(target, amendment.body);
  if (amendment.kind !== "edit-thread" && amendment.kind !== "reply") return;
  const { thread, body } = amendment;
  const first = [...target.page.inline.values()].flat().find(({ id }) => String(id) === thread.id);
  if (!first) return;
  const spot = { path: first.path, new_position: first.position };
  const [before, after] = [sealOf({ ...spot, body: first.body }), sealOf({ ...spot, body })];
  if (amendment.kind === "reply") {
    // The API has no replies. A comment on the same line joins the thread in the diff.
    const review = withSeals(`An answer to a reply in [this conversation](${thread.url}).`, [before]);
    await submit(target, { body: review, comments: [{ ...spot, body }] });
    return;
  }
  await editComment(target, thread.id, body);
  if (after !== before) target.unsealed.push(after);
}

/** State without news: one line, which points to the review that the page now shows it in. */
async function record(target: ReviewTarget, body: string): Promise<void> {
  const shown = shownReview(target.page.own);
  if (shown) await show(target, shown, proseOf(body));
  const line = `${body.split("\n", 1)[0]} · [details](${shown?.html_url})`;
  await submit(target, { body: withSeals(`${line}\n\n${markerTextOf({ body })}`, target.unsealed) });
}

function show(target: WriteTarget, { html_url }: ReviewJson, text: string): Promise<void> {
  return editComment(target, html_url.replace(/.*\D/, ""), text);
}

async function editComment({ client, subject }: WriteTarget, id: string, body: string): Promise<void> {
  const route = `PATCH /repos/${subject.repository}/issues/comments/${id}` as const;
  await client.call({ route, to: `edit a comment on ${nameOf(subject)}`, body: { body }, reply: z.unknown() });
}

/** Reacts to a command, and posts `answer` beneath it if there is one. */
export async function acknowledge(
  { client, subject }: Pick<WriteTarget, "client" | "subject">,
  { commentId, answer }: { commentId?: number; answer?: string },
): Promise<void> {
  const send = (path: string, body: object): Promise<unknown> =>
    client.callOnce({
      route: `POST /repos/${subject.repository}/issues/${path}`,
      to: "answer the command",
      body,
      reply: z.unknown(),
    });
  if (answer !== undefined) await send(`${subject.pull}/comments`, { body: answer });
  if (commentId !== undefined) await send(`comments/${commentId}/reactions`, { content: "eyes" });
}
