import * as z from "zod";
import { createClient, type GitHubAccess } from "../api/client.js";

/** Shows whoever wrote a comment on a pull request that it was seen, and posts `answer` beneath it if there is one. */
export async function acknowledgeComment(
  access: GitHubAccess,
  { number, commentId, answer }: { number: number; commentId?: number; answer?: string },
): Promise<void> {
  const client = createClient(access);
  const common = { needs: "pull-requests: write", reply: z.unknown() } as const;
  if (answer !== undefined) {
    await client.callOnce({
      ...common,
      route: `POST /issues/${number}/comments`,
      to: "answer the command",
      body: { body: answer },
    });
  }
  if (commentId !== undefined) {
    const route = `POST /issues/comments/${commentId}/reactions` as const;
    await client.callOnce({ ...common, route, to: "react to the command", body: { content: "eyes" } });
  }
}
