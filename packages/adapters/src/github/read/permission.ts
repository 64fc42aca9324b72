import * as z from "zod";
import { asFailure } from "../../forge/request-failure.js";
import { createClient, type GitHubAccess, type GitHubClient } from "../api/client.js";

/** Whether `login` may push to the repository. Throws when GitHub will not say. */
export function hasWriteAccess(access: GitHubAccess, login: string): Promise<boolean> {
  return isWriter(createClient(access), login);
}

// An event's `author_association` would be free, but it misreports private members and counts read-only ones.
export async function isWriter(client: GitHubClient, login: string): Promise<boolean> {
  try {
    const { permission } = await client.call({
      route: `GET /collaborators/${encodeURIComponent(login)}/permission`,
      to: `look up whether ${login} has write access`,
      needs: "contents: read",
      reply: z.object({ permission: z.string() }),
    });
    return ["admin", "maintain", "write"].includes(permission);
  } catch (error) {
    if (asFailure(error).cause.kind === "not-found") return false;
    throw error;
  }
}
