import { DemurError } from "@demur/engine";
import type { Environment } from "../environment.js";
import { tokenIn } from "../forge/address.js";
import { isGiteaRunner } from "./address.js";

export const TOKEN_SCOPES = "write:repository, write:issue and read:user";
export const TOKEN_ADVICE = `Set GITEA_TOKEN to a token with the scopes ${TOKEN_SCOPES}, of a bot account that has write access to the repository.`;

const IN_A_JOB =
  "Keep it in a secret, and pass that under env. A fork's run gets no secrets: there, someone with write access can comment /demur.";

export function findToken(env: Environment): string {
  const token = tokenIn(env, "GITEA_TOKEN");
  if (token) return token;
  const advice = isGiteaRunner(env) ? `${TOKEN_ADVICE}\n${IN_A_JOB}` : TOKEN_ADVICE;
  throw new DemurError(`GITEA_TOKEN is not set, so earlier findings cannot be read and nothing was done.\n${advice}`);
}
