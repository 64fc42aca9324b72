import * as z from "zod";
import { asFailure, unless } from "../../forge/request-failure.js";
import type { GitLabClient } from "../api/client.js";
import type { User } from "./discussions.js";

/** The lowest role that may push, and resolve anyone's discussion. */
export const DEVELOPER = 30;
/** The lowest that may merge into a protected branch, unless a project says otherwise. */
export const MAINTAINER = 40;

/** A job's token, which may read a merge request, is refused here. */
export function readSelf(client: GitLabClient): Promise<User> {
  const reply = z.object({ id: z.number(), username: z.string() });
  return client.call({ route: "GET /user", to: "look up whose token GITLAB_TOKEN is", reply });
}

export function readUser(client: GitLabClient, id: number): Promise<{ bot: boolean }> {
  const reply = z.object({ bot: z.boolean() });
  return client.call({ route: `GET /users/${id}`, to: "look up whether a user is an earlier token's", reply });
}

const grant = z.object({ user_id: z.number(), scopes: z.array(z.string()), expires_at: z.string().nullish() });
type Grant = z.infer<typeof grant>;

/** Undefined where GitLab will not say, as for an OAuth token. */
export function readGrant(client: GitLabClient): Promise<Grant | undefined> {
  return client
    .callOnce({ route: "GET /personal_access_tokens/self", to: "look up the token's scopes", reply: grant })
    .catch((error: unknown) => void asFailure(error));
}

/** Whose token it is, and whether it is known to be refused writes. One request tells both, for any access token. */
export async function readIdentity(client: GitLabClient): Promise<{ userId: number; isReadOnly: boolean }> {
  const granted = await readGrant(client);
  if (!granted) return { userId: (await readSelf(client)).id, isReadOnly: false };
  const { user_id, scopes } = granted;
  return { userId: user_id, isReadOnly: scopes.includes("read_api") && !scopes.includes("api") };
}

/** A user's role in a project, inherited ones included. 0 for someone who is no member. */
export async function readAccessLevel(client: GitLabClient, project: string | number, user: User): Promise<number> {
  const member = await client
    .call({
      route: `GET /projects/${encodeURIComponent(project)}/members/all/${user.id}`,
      to: `look up the role of ${user.username}`,
      reply: z.object({ access_level: z.number() }),
    })
    .catch(unless("not-found"));
  return member?.access_level ?? 0;
}
