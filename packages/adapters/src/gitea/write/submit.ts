// A post fills the account's one draft, and then submits that. One that fails can leave the draft, whose comments the next
// post would publish, or fail on.
import { DemurError } from "@demur/engine";
import type { Draft, Posting } from "../../forge/forge.js";
import { asFailure, RequestFailure, unless } from "../../forge/request-failure.js";
import type { GiteaApi } from "../api.js";
import type { GiteaPage } from "../read/conversation.js";
import { type ReviewJson, reviewJson } from "../read/json.js";
import { listInline, listReviews } from "../read/page.js";
import type { LineComment } from "../seals.js";

/** Time for a review that the server is still storing to show in its list. */
const SETTLING_MS = 1000;

/** Posts exactly one review. It is always a comment: only an approval would lift a request for changes. */
export async function submit(
  api: GiteaApi,
  page: GiteaPage,
  content: { commit_id: string; body: string; comments?: readonly LineComment[] },
  lookBack?: Draft["lookBack"],
): Promise<Posting> {
  const { pull } = page;
  const isIt = ({ id, body, state }: ReviewJson): boolean =>
    body === content.body && state !== "PENDING" && !page.own.some((known) => known.id === id);
  const send = (): Promise<ReviewJson> =>
    api.post(`/pulls/${pull}/reviews`, `post the review on #${pull}`, { ...content, event: "COMMENT" }, reviewJson);

  await clearDraft(api, pull, page.reviews);
  for (let attempt = 1; ; attempt++) {
    let sent = await send().catch(asFailure);
    if (sent instanceof RequestFailure && !sent.isDenial) {
      const isWorthRepeating = await api.client.waitOut(sent, attempt, SETTLING_MS);
      const reviews = await listReviews(api, pull);
      await clearDraft(api, pull, reviews);
      sent = reviews.find(isIt) ?? sent;
      if (sent instanceof RequestFailure && isWorthRepeating) {
        const seen = await lookBack?.();
        if (seen) return seen;
        continue;
      }
    }
    if (sent instanceof RequestFailure) throw sent;
    page.posted = sent.id;
    return { kind: "posted", url: sent.html_url, notices: [], warnings: [] };
  }
}

export async function clearDraft(api: GiteaApi, pull: number, reviews: readonly ReviewJson[]): Promise<void> {
  const { id, login } = await api.self();
  const draft = reviews.find(({ state, user }) => state === "PENDING" && user?.id === id);
  const comments = draft && (await listInline(api, pull, draft).catch(unless("not-found")));
  if (!comments) return;
  if (comments.some(({ body }) => !body.includes("<!-- demur:"))) {
    throw new DemurError(
      `${login} has a pending review on #${pull}, which a post would publish, so nothing was posted.\n` +
        "That draft was left alone. Submit or discard it, or give demur an account of its own.",
    );
  }
  await api.change("DELETE", `/pulls/${pull}/reviews/${draft.id}`, "delete a draft").catch(unless("not-found"));
}
