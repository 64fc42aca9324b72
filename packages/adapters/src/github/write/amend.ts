import type { Subject } from "@demur/marker";
import * as z from "zod";
import type { Amendment } from "../../forge/forge.js";
import { nameOf } from "../../forge/pull.js";
import { asFailure } from "../../forge/request-failure.js";
import type { GitHubCall, GitHubClient } from "../api/client.js";
import type { Purpose } from "../api/failure.js";
import type { GitHubConversation } from "../read/conversation.js";

const MINIMIZE = `mutation ($id: ID!) {
  minimizeComment(input: { subjectId: $id, classifier: OUTDATED }) { minimizedComment { isMinimized } }
}`;
const UNMINIMIZE = `mutation ($id: ID!) {
  unminimizeComment(input: { subjectId: $id }) { unminimizedComment { isMinimized } }
}`;
const RESOLVE = "mutation ($id: ID!) { resolveReviewThread(input: { threadId: $id }) { thread { id } } }";

export async function amend(
  client: GitHubClient,
  subject: Subject,
  nodeIds: GitHubConversation["nodeIds"] | undefined,
  amendment: Amendment,
): Promise<unknown> {
  const purpose = (what: string): Purpose => ({ to: `${what} on ${nameOf(subject)}`, needs: "pull-requests: write" });
  const call = (what: string, route: GitHubCall<unknown>["route"], body: object): GitHubCall<unknown> => ({
    ...purpose(what),
    route,
    body,
    reply: z.unknown(),
  });
  const pull = `/pulls/${subject.pull}` as const;

  switch (amendment.kind) {
    case "edit-review":
      return client.call(
        call("edit the review", `PUT ${pull}/reviews/${amendment.review.id}`, { body: amendment.body }),
      );
    case "fold-review":
      return client.mutate(
        purpose("hide an outdated review"),
        MINIMIZE,
        nodeIds?.reviews.get(amendment.review.id) ?? "",
      );
    case "unfold-review":
      return client.mutate(purpose("show a review again"), UNMINIMIZE, nodeIds?.reviews.get(amendment.review.id) ?? "");
    case "withdraw-request": {
      const { review, message } = amendment;
      const route = `PUT ${pull}/reviews/${review.id}/dismissals` as const;
      return client
        .call(call("withdraw an earlier request for changes", route, { message, event: "DISMISS" }))
        .catch((error) => {
          if (!/a dismissed/i.test(asFailure(error).detail)) throw error;
        });
    }
    case "edit-thread":
      return client.call(
        call("edit a comment", `PATCH /pulls/comments/${amendment.thread.id}`, { body: amendment.body }),
      );
    case "resolve-thread":
      return client.mutate(purpose("resolve a thread"), RESOLVE, nodeIds?.threads.get(amendment.thread.id) ?? "");
    case "reopen-thread":
      // GitHub resolves no thread by itself, and another bot that did would only do it again.
      return undefined;
    case "reply": {
      const route = `POST ${pull}/comments/${amendment.thread.id}/replies` as const;
      return client.callOnce(call("answer in a thread", route, { body: amendment.body }));
    }
  }
}
