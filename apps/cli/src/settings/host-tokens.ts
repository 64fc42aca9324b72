import type { Session } from "../session.js";

const VARIABLES = ["GITHUB_TOKEN", "GH_TOKEN", "GH_ENTERPRISE_TOKEN", "GITLAB_TOKEN", "CI_JOB_TOKEN", "GITEA_TOKEN"];

/** Whether or not a run uses these, it must keep them out of prompts and output like any key of ours. */
export function hostTokens(env: Session["env"]): string[] {
  return VARIABLES.flatMap((name) => env[name]?.trim() || []);
}
