import * as z from "zod";
import { acknowledgements } from "../../forge/command.js";
import { createClient, type GitHubAccess } from "../api/client.js";

/** Shows whoever wrote a comment on a pull request that it was seen, and posts `answer` beneath it if there is one. */
export async function acknowledgeComment(
  access: GitHubAccess,
  { number, ...comment }: { number: number; commentId?: number; answer?: string },
): Promise<void> {
  const client = createClient(access);
  for (const { path, to, body } of acknowledgements(number, comment)) {
    await client.callOnce({ route: `POST ${path}`, to, body, needs: "pull-requests: write", reply: z.unknown() });
  }
}
