import { DemurError } from "@demur/engine";
import type { Environment } from "../environment.js";
import { tokenIn } from "../forge/address.js";
import { pipelineFrom } from "./pipeline.js";

export const TOKEN_ADVICE =
  "Set GITLAB_TOKEN to a project, group or personal access token with the api scope and the Developer role.";

export function findToken(env: Environment): string {
  const token = tokenIn(env, "GITLAB_TOKEN");
  if (token && token === env.CI_JOB_TOKEN) {
    throw new DemurError(
      `GITLAB_TOKEN holds the job's token, which can neither read discussions nor post.\n${TOKEN_ADVICE}`,
    );
  }
  if (token) return token;

  const pipeline = pipelineFrom(env);
  const advice = [
    pipeline?.fromFork &&
      "A fork's own pipeline gets none of the parent project's variables. A member can run the pipeline in the parent project, from the merge request's Pipelines tab.",
    TOKEN_ADVICE,
    pipeline && "Add it under Settings > CI/CD > Variables, masked but not protected. CI_JOB_TOKEN will not do.",
  ];
  throw new DemurError(
    [
      "GITLAB_TOKEN is not set, so earlier findings cannot be read and nothing was done.",
      ...advice.filter(Boolean),
    ].join("\n"),
  );
}
