import * as z from "zod";
import { unless } from "../../forge/request-failure.js";
import { createClient, type GitHubAccess, type GitHubClient } from "../api/client.js";

/** Whether `login` may push to the repository. Throws when GitHub will not say. */
export function hasWriteAccess(access: GitHubAccess, login: string): Promise<boolean> {
  return isWriter(createClient(access), login);
}

// An event's `author_association` would be free, but it misreports private members and counts read-only ones.
export async function isWriter(client: GitHubClient, login: string): Promise<boolean> {
  const granted = await client
    .call({
      route: `GET /collaborators/${encodeURIComponent(login)}/permission`,
      to: `look up whether ${login} has write access`,
      needs: "contents: read",
      reply: z.object({ permission: z.string() }),
    })
    .catch(unless("not-found"));
  return ["admin", "maintain", "write"].includes(granted?.permission ?? "");
}
