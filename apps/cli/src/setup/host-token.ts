import * as gitea from "@demur/adapters/gitea";
import * as gitlab from "@demur/adapters/gitlab";
import { hostOfOrigin } from "../hosted/hosts.js";
import { mendable } from "../output/failure.js";
import type { Session } from "../session.js";
import type { DoctorCheck } from "./model-check.js";

type TokenCheck = Pick<DoctorCheck, "status" | "detail">;
type Asking = Pick<Session, "env" | "signal"> & { originUrl?: string };

const EXPIRY_WARNING_MS = 30 * 24 * 3_600_000;
/** GitHub's Action brings its own token. */
const TOKENS = {
  gitlab: { variable: "GITLAB_TOKEN", command: "mr", check: checkOnGitLab },
  gitea: { variable: "GITEA_TOKEN", command: "pr", check: checkOnGitea },
};

/** Whether the token for origin's host can publish a review. Undefined where there is none to check. */
export async function checkHostToken(
  originUrl: string | undefined,
  { env, signal }: Session,
): Promise<DoctorCheck | undefined> {
  const name = hostOfOrigin({ env, originUrl });
  if (name !== "gitlab" && name !== "gitea") return undefined;
  const { variable, command, check } = TOKENS[name];
  if (!env[variable]?.trim()) {
    return {
      name,
      status: "warning",
      detail: `${variable} is not set here, so it was not checked. "demur ${command}" needs it.`,
    };
  }
  try {
    const found = await check({ env, signal, originUrl });
    return found && { name, ...found };
  } catch (error) {
    return { name, status: "failed", detail: mendable(error).message };
  }
}

async function checkOnGitea(from: Asking): Promise<TokenCheck | undefined> {
  const address = gitea.locateRepository(from);
  if (!address) return undefined;
  const { login, knowsWriters } = await gitea.inspectToken({ ...address, ...from, token: gitea.findToken(from.env) });
  const lines = [
    `GITEA_TOKEN acts as ${login}, and may review and set statuses in ${address.repository}`,
    `Whatever ${login} resolves counts as a bot's doing, and dismisses nothing.`,
  ];
  const doubt =
    "Some team may only read, so the server does not tell who has write access, and most /demur commands will be ignored. " +
    `Make ${login} an administrator of the repository, and your maintainers its direct collaborators.`;
  return { status: knowsWriters ? "ok" : "warning", detail: (knowsWriters ? lines : [...lines, doubt]).join("\n") };
}

async function checkOnGitLab(from: Asking): Promise<TokenCheck | undefined> {
  const address = gitlab.locateProject(from);
  if (!address) return undefined;
  return judge(await gitlab.inspectToken({ ...address, ...from, token: gitlab.findToken(from.env) }), address.project);
}

function judge({ username, role, isWriter, scopes, expiresOn }: gitlab.TokenReport, project: string): TokenCheck {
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
