import { findToken, inspectToken, isOnGitLab, locateProject, type TokenReport } from "@demur/adapters/gitlab";
import { mendable } from "../output/failure.js";
import type { Session } from "../session.js";

interface TokenCheck {
  status: "ok" | "warning" | "failed";
  detail: string;
}

const EXPIRY_WARNING_MS = 30 * 24 * 3_600_000;

/** Whether GITLAB_TOKEN can do what `demur mr --publish` needs. Undefined for a repository that is not on GitLab. */
export async function checkGitLabToken(
  originUrl: string | undefined,
  { env, signal }: Session,
): Promise<TokenCheck | undefined> {
  try {
    const address = isOnGitLab({ env, originUrl }) ? locateProject({ env, originUrl }) : undefined;
    if (!address) return undefined;
    if (!env.GITLAB_TOKEN?.trim()) {
      return { status: "warning", detail: 'GITLAB_TOKEN is not set here, so it was not checked. "demur mr" needs it.' };
    }
    return judge(await inspectToken({ ...address, token: findToken(env), env, signal }), address.project);
  } catch (error) {
    return { status: "failed", detail: mendable(error).message };
  }
}

function judge({ username, role, isWriter, scopes, expiresOn }: TokenReport, project: string): TokenCheck {
  const summary = `GITLAB_TOKEN acts as ${username}: ${role ?? "no member"} in ${project}, scopes ${scopes?.join(", ") ?? "unknown"}`;
  const faults = [
    scopes && !scopes.includes("api") ? "It needs the api scope to post. Create a token that has it." : "",
    isWriter ? "" : "It needs the Developer role or above, to fetch the code and resolve threads.",
  ].filter(Boolean);
  const doubts = [
    scopes ? "" : "GitLab would not name its scopes. It needs api.",
    expiresOn && Date.parse(expiresOn) < Date.now() + EXPIRY_WARNING_MS
      ? `It expires on ${expiresOn}. If its replacement acts as another user, add "${username}" to state.trusted.`
      : "",
  ].filter(Boolean);
  const status = faults.length > 0 ? "failed" : doubts.length > 0 ? "warning" : "ok";
  return { status, detail: [summary, ...faults, ...doubts].join("\n") };
}
