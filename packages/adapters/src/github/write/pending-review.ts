import { DemurError } from "@demur/engine";
import type { Subject } from "@demur/marker";
import * as z from "zod";
import { nameOf } from "../../forge/pull.js";
import { asFailure } from "../../forge/request-failure.js";
import type { GitHubClient } from "../api/client.js";
import type { GitHubConversation } from "../read/conversation.js";

/** GitHub takes no review or comment from an identity that has a pending one. A bot's is left from a job that died. */
export async function clearPending(
  client: GitHubClient,
  subject: Subject,
  pending: GitHubConversation["pending"],
): Promise<void> {
  if (!pending) return;
  if (!pending.byBot) {
    throw new DemurError(
      `You have a pending review on ${nameOf(subject)}, and GitHub allows only one, so nothing was posted.\n` +
        "That draft was left alone. Submit or discard it, then run again.",
    );
  }
  try {
    await client.call({
      route: `DELETE /pulls/${subject.pull}/reviews/${pending.id}`,
      to: `delete the pending review that an earlier job left on ${nameOf(subject)}`,
      needs: "pull-requests: write",
      reply: z.unknown(),
    });
  } catch (error) {
    // It is gone already, or was submitted meanwhile.
    if (!["not-found", "invalid"].includes(asFailure(error).cause.kind)) throw error;
  }
}
