// A post fills the account's one draft, and then submits that. One that fails can leave the draft, whose comments the next
// post would publish, or fail on.
import { DemurError } from "@demur/engine";
import type { Subject } from "@demur/marker";
import * as z from "zod";
import type { Draft, Posting } from "../../forge/forge.js";
import { nameOf } from "../../forge/pull.js";
import { asFailure, RequestFailure } from "../../forge/request-failure.js";
import type { RestClient } from "../../forge/rest.js";
import { type GiteaUser, unless } from "../read/account.js";
import type { GiteaPage } from "../read/page.js";
import { routeOf } from "../read/pulls.js";
import { listInline, listReviews, type ReviewJson, reviewJson } from "../read/reviews.js";
import type { LineComment } from "../seals.js";

/** Time for a review that the server is still storing to show in its list. */
const SETTLING_MS = 1000;

/** A pull request to write to, as it was last read. */
export interface WriteTarget {
  client: RestClient;
  subject: Subject;
  head: string;
  self: GiteaUser;
  page: GiteaPage;
}

/** Posts exactly one review. It is always a comment: only an approval would lift a request for changes. */
export async function submit(
  target: WriteTarget,
  content: { body: string; comments?: readonly LineComment[] },
  lookBack?: Draft["lookBack"],
): Promise<Posting> {
  const { client, subject, head, self, page } = target;
  const posted = ({ id, html_url }: ReviewJson): Posting => {
    page.posted = id;
    return { kind: "posted", url: html_url, notices: [], warnings: [] };
  };
  const request = { route: `POST ${routeOf(subject)}/reviews`, to: `post the review on ${nameOf(subject)}` } as const;
  const body = { ...content, event: "COMMENT", commit_id: head };
  const known = new Set(page.own.map(({ id }) => id));

  await clearDraft(target, page.reviews);
  for (let attempt = 1; ; attempt++) {
    const sent = await client.callOnce({ ...request, body, reply: reviewJson }).catch(asFailure);
    if (!(sent instanceof RequestFailure)) return posted(sent);
    if (sent.isDenial) throw sent;
    const isWorthRepeating = await client.waitOut(sent, attempt, SETTLING_MS);
    const reviews = await listReviews(client, subject);
    const landed = reviews.find(
      (each) => each.body === content.body && each.user?.id === self.id && !known.has(each.id),
    );
    if (landed && landed.state !== "PENDING") return posted(landed);
    await clearDraft(target, reviews);
    if (!isWorthRepeating) throw sent;
    const seen = await lookBack?.();
    if (seen) return seen;
  }
}

async function clearDraft({ client, subject, self }: WriteTarget, reviews: readonly ReviewJson[]): Promise<void> {
  const draft = reviews.find(({ state, user }) => state === "PENDING" && user?.id === self.id);
  const comments = draft && (await listInline(client, subject, draft).catch(unless("not-found")));
  if (!comments) return;
  if (comments.some(({ body }) => !body.includes("<!-- demur:"))) {
    throw new DemurError(
      `${self.login} has a pending review on ${nameOf(subject)}, which a post would publish, so nothing was posted.\n` +
        "That draft was left alone. Submit or discard it, or give demur an account of its own.",
    );
  }
  const route = `DELETE ${routeOf(subject)}/reviews/${draft.id}` as const;
  await client
    .call({ route, to: `delete a draft on ${nameOf(subject)}`, reply: z.unknown() })
    .catch(unless("not-found"));
}
