// A review's stored body never changes, so new state takes a new review. What the page shows of it can be edited.
import { folded } from "../../forge/fold.js";
import { type Amendment, asForgeFailure, type Draft, type Posting } from "../../forge/forge.js";
import { markerTextOf } from "../../forge/marks.js";
import { asFailure } from "../../forge/request-failure.js";
import type { GiteaApi } from "../api.js";
import { type GiteaPage, shownReview } from "../read/conversation.js";
import { type LineComment, partsOf, proseOf, type Seal, sealOf, sealsIn, withSeals } from "../seals.js";
import { placeThreads } from "./place.js";
import { submit } from "./submit.js";

/** A pull request to write to, as it was last read. */
export interface WriteTarget {
  api: GiteaApi;
  head: string;
  page: GiteaPage;
  /** For tags that were edited, and that the next review has to seal. */
  unsealed: Seal[];
}

export async function post({ api, page, unsealed }: WriteTarget, draft: Draft): Promise<Posting> {
  const taken = new Set(page.own.flatMap(({ body }) => sealsIn(body)).map((seal) => partsOf(seal).spot));
  async function send(comments: LineComment[], notices: string[]): Promise<Posting> {
    const body = withSeals(draft.body(notices), [...unsealed, ...comments.map(sealOf)]);
    const posting = await submit(api, page, { commit_id: draft.pull.head, body, comments }, draft.lookBack);
    return posting.kind === "posted" ? { ...posting, notices } : posting;
  }
  const posting = await send(placeThreads(draft, taken), []).catch(async (error): Promise<Posting> => {
    const { isDenial, detail } = asFailure(error);
    if (isDenial || draft.threads.length === 0) throw error;
    const notice = `The server took no threads (${detail}). Blocking findings count, and get theirs on the next run.`;
    return draft.onlyForThreads ? { kind: "needless", notices: [notice] } : send([], [notice]);
  });

  const earlier = shownReview(page.own);
  if (posting.kind !== "posted" || !earlier?.html_url) return posting;
  const failure = await edit(api, earlier.html_url, folded(proseOf(earlier.body))).catch(asForgeFailure);
  return { ...posting, warnings: failure ? [failure.message] : [] };
}

/** Gitea 1.25 cannot resolve by API, and no review of ours is hidden or requests changes. */
export async function amend({ api, head, page, unsealed }: WriteTarget, amendment: Amendment): Promise<void> {
  if (amendment.kind === "edit-review") {
    // State without news is one line, which points to the review that the page now shows it in.
    const { body, review } = amendment;
    await edit(api, review.url, proseOf(body));
    if (markerTextOf(review) === markerTextOf(amendment) && unsealed.length === 0) return;
    const line = `${body.split("\n", 1)[0]} · [details](${review.url})\n\n${markerTextOf(amendment)}`;
    await submit(api, page, { commit_id: head, body: withSeals(line, unsealed) });
  }
  if (amendment.kind !== "edit-thread" && amendment.kind !== "reply") return;
  const { thread, body } = amendment;
  const { path = "", position = 0 } = page.inline.find(({ id }) => String(id) === thread.id) ?? {};
  const comment = { path, new_position: position, body };
  const seal = sealOf({ ...comment, body: thread.body });
  if (amendment.kind === "reply") {
    // The API has no replies. A comment on the same line joins the thread in the diff.
    const review = withSeals(`An answer for [this conversation](${thread.url}), which is the one to resolve.`, [seal]);
    await submit(api, page, { commit_id: head, body: review, comments: [comment] });
  } else {
    await edit(api, thread.url, body);
    if (sealOf(comment) !== seal) unsealed.push(sealOf(comment));
  }
}

/** A comment's address ends in its id. */
function edit(api: GiteaApi, url: string, body: string): Promise<void> {
  return api.change("PATCH", `/issues/comments/${url.replace(/.*\D/, "")}`, "edit a comment", { body });
}
