import type { Estimate, Survey } from "@demur/engine";
import { estimateOn } from "../forge/estimate.js";
import type { PullReview } from "../forge/outcome.js";
import { type ClosedPull, type RunOptions, reviewOn } from "../forge/run.js";
import type { ReviewChoices, SessionOptions } from "../forge/session.js";
import { type PullState, stateOn } from "../forge/state.js";
import { type SurveyOptions, surveyOn } from "../forge/survey.js";
import type { MergeRequestAddress, ProjectAddress } from "./address.js";
import type { GitLabAccess } from "./api/client.js";
import { gitLabArchive } from "./archive.js";
import { openForge } from "./forge.js";
import { pipelineFrom } from "./pipeline.js";

export interface MergeRequestOptions
  extends MergeRequestAddress,
    GitLabAccess,
    Omit<ReviewChoices, "raise" | "waivedBy" | "refresh"> {}

/**
 * Reviews a merge request as it stands now. One that is closed is left alone when publishing. Where `env` is that of
 * this merge request's pipeline, it passes only for the job's own commit, and `[skip]` applies.
 */
export async function reviewMergeRequest(
  options: MergeRequestOptions & Pick<RunOptions, "publish">,
): Promise<PullReview | ClosedPull> {
  return reviewOn(await openForge(options), { ...options, ...jobOf(options) });
}

/** What `reviewMergeRequest` would do, and what it would cost. Needs no key, calls no model and writes nothing. */
export async function estimateMergeRequest(options: MergeRequestOptions): Promise<Estimate> {
  return estimateOn(await openForge(options), options);
}

/** Reads what earlier runs left on a merge request. Calls no model and writes nothing. */
export async function readMergeRequestState(
  options: MergeRequestAddress & GitLabAccess & SessionOptions,
): Promise<PullState> {
  return stateOn(await openForge(options), options);
}

/** Reads what reviews left on a project's latest merge requests. Calls no model and writes nothing. */
export async function surveyMergeRequests(options: ProjectAddress & GitLabAccess & SurveyOptions): Promise<Survey> {
  return surveyOn(await gitLabArchive(options), options);
}

function jobOf({ env, project, number }: MergeRequestOptions): Pick<RunOptions, "commit" | "unasked"> {
  const pipeline = pipelineFrom(env);
  const isOwn = pipeline?.number === number && pipeline.project.toLowerCase() === project.toLowerCase();
  return isOwn ? { commit: pipeline.commit, unasked: { pusher: pipeline.actor } } : {};
}
