// Who the token is, and what it and other people may do.
import { DemurError } from "@demur/engine";
import * as z from "zod";
import { sameLogin } from "../../forge/pull.js";
import { asFailure, type Cause } from "../../forge/request-failure.js";
import type { RestClient } from "../../forge/rest.js";
import { createClient, type GiteaAccess } from "../client.js";
import { TOKEN_ADVICE } from "../token.js";

/** A deleted account and a job's own identity have ids below zero. */
export const account = z.object({ id: z.number(), login: z.string() });
export type GiteaUser = z.infer<typeof account>;

export const repositoryJson = z.object({
  id: z.number(),
  full_name: z.string(),
  html_url: z.string(),
  permissions: z.object({ push: z.boolean() }).nullish(),
});

const WRITING = ["write", "admin", "owner"];
/** Nothing has the id 0. A token's scopes are checked first, so the answer is 403 without the scope, and 404 with it. */
const PROBES = { "write:repository": "pulls/0/reviews/0", "write:issue": "issues/comments/0" };

export async function readSelf(client: RestClient): Promise<GiteaUser> {
  const self = await client.call({ route: "GET /user", to: "find out whose token GITEA_TOKEN is", reply: account });
  if (self.id > 0) return self;
  throw new DemurError(
    `GITEA_TOKEN holds the job's own token. A fork's job can write as ${self.login} too, so nothing was done.\n${TOKEN_ADVICE}`,
  );
}

/** No route tells a token's scopes, so this tries a write that changes nothing. */
export async function requireScope(client: RestClient, repository: string, scope: keyof typeof PROBES): Promise<void> {
  const route = `DELETE /repos/${repository}/${PROBES[scope]}` as const;
  await client.call({ route, to: `write to ${repository}`, reply: z.unknown() }).catch(unless("not-found"));
}

export function requirePush({ full_name, permissions }: z.infer<typeof repositoryJson>): void {
  if (permissions?.push !== false) return;
  throw new DemurError(
    `The account of GITEA_TOKEN may only read ${full_name}, so it can set no status.\n${TOKEN_ADVICE}`,
  );
}

/** Gives the token's login, if it can do all that a run needs. Otherwise it throws what to mend. */
export async function inspectToken(access: GiteaAccess): Promise<{ login: string }> {
  const client = createClient(access);
  const { login } = await readSelf(client);
  const route = `GET /repos/${access.repository}` as const;
  const repository = await client.call({ route, to: `read ${access.repository}`, reply: repositoryJson });
  requirePush(repository);
  await requireScope(client, repository.full_name, "write:repository");
  await requireScope(client, repository.full_name, "write:issue");
  return { login };
}

/** No route tells everyone's access to a bot that is no administrator. What cannot be established is denied. */
export async function isWriter(client: RestClient, repository: string, login: string): Promise<boolean> {
  const to = `look up whether ${login} has write access`;
  const get = <T>(path: string, reply: z.ZodType<T>): Promise<T> =>
    client.call({ route: `GET /repos/${repository}/${path}`, to, reply });

  // Assignees are the writers, and the members of teams that only read. A person's repository has no teams: 405.
  if (!(await get("assignees", account.array())).some((each) => sameLogin(each.login, login))) return false;
  const team = z.object({ units_map: z.record(z.string(), z.string()).nullish() });
  const teams = (await get("teams", team.array()).catch(unless("invalid"))) ?? [];
  if (teams.every(({ units_map }) => WRITING.includes(units_map?.["repo.code"] ?? ""))) return true;

  const asking = get(`collaborators/${encodeURIComponent(login)}/permission`, z.object({ permission: z.string() }));
  return WRITING.includes((await asking.catch(unless("forbidden")))?.permission ?? "");
}

/** Takes one kind of failure for an answer. */
export function unless(kind: Cause["kind"]): (error: unknown) => undefined {
  return (error) => {
    if (asFailure(error).cause.kind !== kind) throw error;
  };
}
