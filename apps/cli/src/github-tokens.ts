import type { Session } from "./session.js";

/** A local run does not use these, but must keep them out of prompts and output like any key of ours. */
export function githubTokens({ GITHUB_TOKEN, GH_TOKEN, GH_ENTERPRISE_TOKEN }: Session["env"]): string[] {
  return [GITHUB_TOKEN, GH_TOKEN, GH_ENTERPRISE_TOKEN].flatMap((token) => token?.trim() || []);
}
