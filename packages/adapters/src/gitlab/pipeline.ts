import type { Environment } from "../environment.js";
import type { Forge } from "../forge/forge.js";

/** What the runner tells a job in a merge request pipeline. */
export interface Pipeline {
  /** The merge request's own project, which is not the one that a fork's pipeline runs in. */
  project: string;
  number: number;
  /** The commit of the source branch that the job's result stands for. A retried job keeps it. */
  commit?: string;
  /** Who started it, which a push does. */
  actor?: string;
  fromFork: boolean;
}

export function projectFrom(env: Environment): string | undefined {
  return env.CI_MERGE_REQUEST_PROJECT_PATH?.trim() || env.CI_PROJECT_PATH?.trim() || undefined;
}

export function pipelineFrom(env: Environment): Pipeline | undefined {
  const project = projectFrom(env);
  const number = Number(env.CI_MERGE_REQUEST_IID);
  if (!project || !Number.isInteger(number) || number < 1) return undefined;
  return {
    project,
    number,
    // In a merged results pipeline or a merge train, CI_COMMIT_SHA is a temporary merge.
    commit: env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA || env.CI_COMMIT_SHA || undefined,
    actor: env.GITLAB_USER_LOGIN,
    fromFork: [env.CI_PROJECT_PATH, env.CI_MERGE_REQUEST_SOURCE_PROJECT_PATH].some((path) => path && path !== project),
  };
}

/** In a merge request's own pipeline, a run passes only for the job's commit, and `[skip]` applies. */
export function jobOf(env: Environment, { project, number }: Pick<Pipeline, "project" | "number">): Forge["job"] {
  const pipeline = pipelineFrom(env);
  const isOwn = pipeline?.number === number && pipeline.project.toLowerCase() === project.toLowerCase();
  return isOwn ? { commit: pipeline.commit, unasked: { pusher: pipeline.actor } } : undefined;
}
