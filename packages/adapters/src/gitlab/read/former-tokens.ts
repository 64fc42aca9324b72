import { decodeMarker, decodeTag } from "@demur/marker";
import type { GitLabClient } from "../api/client.js";
import { readSelf, readUser } from "./account.js";
import { GHOST } from "./authorship.js";
import type { Discussion, User } from "./discussions.js";

/** The name of an access token's user opens with what the token belongs to. */
const TOKEN_OWNER = /^(?:project|group)_\d+_bot(?=$|_|\d)/;

/**
 * The users of earlier access tokens that left state in these discussions, oldest first: the project's, and those of the
 * group whose token this is. Some time after a token expires, GitLab deletes its user and gives the notes to the ghost.
 */
export async function readFormerLogins(
  client: GitLabClient,
  discussions: readonly Discussion[],
  { projectId, selfId }: { projectId: number; selfId: number },
): Promise<string[]> {
  const writers = discussions.flatMap(({ notes: [first] }) => {
    if (!first?.author || first.author.id === selfId) return [];
    return decodeMarker(first.body).kind !== "absent" || decodeTag(first.body) ? [first.author] : [];
  });
  const logins: string[] = [];
  let self: User | undefined;
  const ownName = async (): Promise<string> => {
    self ??= await readSelf(client);
    return self.username;
  };
  for (const { id, username } of new Map(writers.map((user) => [user.id, user])).values()) {
    const owner = TOKEN_OWNER.exec(username)?.[0];
    const isOurs = owner !== undefined && (owner === `project_${projectId}_bot` || (await ownName()).startsWith(owner));
    // Anyone can choose such a name, but only a token's user is a bot.
    if (username === GHOST || (isOurs && (await readUser(client, id)).bot)) logins.push(username);
  }
  return logins;
}
