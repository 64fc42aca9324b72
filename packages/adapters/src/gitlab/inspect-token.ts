import type { ProjectAddress } from "./address.js";
import { createClient, type GitLabAccess } from "./api/client.js";
import { DEVELOPER, readAccessLevel, readGrant, readSelf } from "./read/account.js";

export interface TokenReport {
  username: string;
  /** In the project. Absent when the user is no member of it. */
  role?: string;
  /** The role lets it resolve threads. */
  isWriter: boolean;
  /** Absent when GitLab will not say. */
  scopes?: string[];
  /** As YYYY-MM-DD. */
  expiresOn?: string;
}

const ROLES: Record<number, string> = {
  10: "Guest",
  15: "Planner",
  20: "Reporter",
  30: "Developer",
  40: "Maintainer",
  50: "Owner",
};

/** What a token may do in a project. Throws when GitLab refuses it. */
export async function inspectToken(options: ProjectAddress & GitLabAccess): Promise<TokenReport> {
  const client = createClient(options);
  const self = await readSelf(client);
  const [grant, level] = await Promise.all([readGrant(client), readAccessLevel(client, options.project, self)]);
  return {
    username: self.username,
    role: level > 0 ? (ROLES[level] ?? `level ${level}`) : undefined,
    isWriter: level >= DEVELOPER,
    scopes: grant?.scopes,
    expiresOn: grant?.expires_at ?? undefined,
  };
}
