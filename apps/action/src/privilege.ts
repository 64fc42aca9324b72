import type { Pull } from "@demur/adapters/forge";
import type { Env } from "./inputs.js";

/** Whether GitHub keeps secrets and write access from this run, so that their absence is nobody's mistake. */
export function isUnprivileged({ fork }: Pick<Pull, "fork">, env: Env): boolean {
  const event = env.GITHUB_EVENT_NAME ?? "";
  if (!event.startsWith("pull_request")) return false;
  return env.GITHUB_ACTOR === "dependabot[bot]" || (fork && event !== "pull_request_target");
}
