// What the token and other people may do.
import { DemurError, sameName } from "@demur/engine";
import * as z from "zod";
import { unless } from "../../forge/request-failure.js";
import { type GiteaAccess, GiteaApi, userJson } from "../api.js";
import { TOKEN_ADVICE } from "../token.js";

export const repositoryJson = z.object({
  id: z.number(),
  full_name: z.string(),
  html_url: z.string(),
  permissions: z.object({ push: z.boolean() }).nullish(),
});

const WRITING = ["write", "admin", "owner"];
/** Nothing has the id 0. A token's scopes are checked first, so the answer is 403 without the scope, and 404 with it. */
const PROBES = { "write:repository": "/pulls/0/reviews/0", "write:issue": "/issues/comments/0" };

/** No route tells a token's scopes, so this tries a write that changes nothing. */
export async function requireScope(api: GiteaApi, scope: keyof typeof PROBES): Promise<void> {
  await api.change("DELETE", PROBES[scope], `write to ${api.repository}`).catch(unless("not-found"));
}

export function requirePush({ full_name, permissions }: z.infer<typeof repositoryJson>): void {
  if (permissions?.push === false) throw new DemurError(`GITEA_TOKEN may only read ${full_name}.\n${TOKEN_ADVICE}`);
}

/** Gives the token's login, if it can do all that a run needs. Otherwise it throws what to mend. */
export async function inspectToken(access: GiteaAccess): Promise<{ login: string; knowsWriters: boolean }> {
  const api = new GiteaApi(access);
  const { login } = await api.self();
  const repository = await api.get("", `read ${api.repository}`, repositoryJson);
  requirePush(repository);
  api.repository = repository.full_name;
  await requireScope(api, "write:repository");
  await requireScope(api, "write:issue");
  return { login, knowsWriters: await areAssigneesWriters(api) };
}

/** Undefined where that cannot be established. No route tells everyone's access to a bot that is no administrator. */
export async function isWriter(api: GiteaApi, login: string): Promise<boolean | undefined> {
  const to = `look up whether ${login} has write access`;
  if (!(await api.get("/assignees", to, userJson.array())).some((each) => sameName(each.login, login))) return false;
  if (await areAssigneesWriters(api)) return true;
  // This says "none" of those who write through a team.
  const path = `/collaborators/${encodeURIComponent(login)}/permission`;
  const granted = await api.get(path, to, z.object({ permission: z.string() })).catch(unless("forbidden"));
  return WRITING.includes(granted?.permission ?? "") || undefined;
}

/** Assignees are the writers, and the members of teams that only read. A person's repository has no teams: 405. */
async function areAssigneesWriters(api: GiteaApi): Promise<boolean> {
  const team = z.object({ units_map: z.record(z.string(), z.string()).nullish() });
  const teams = (await api.get("/teams", "list the teams", team.array()).catch(unless("invalid"))) ?? [];
  return teams.every(({ units_map }) => WRITING.includes(units_map?.["repo.code"] ?? ""));
}
