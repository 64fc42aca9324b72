import type { Estimate, Survey } from "@demur/engine";
import { estimateOn } from "../forge/estimate.js";
import type { PullReview } from "../forge/outcome.js";
import { type ReplyOptions, type ReplyOutcome, replyOn } from "../forge/reply.js";
import { type ClosedPull, type RunOptions, reviewOn } from "../forge/run.js";
import type { ReviewChoices, SessionOptions } from "../forge/session.js";
import { type PullState, stateOn } from "../forge/state.js";
import { type SurveyOptions, surveyOn } from "../forge/survey.js";
import type { GitHubAccess } from "./api/client.js";
import { gitHubArchive } from "./archive.js";
import { gitHubForge, type PullAccess } from "./forge.js";

export interface PullReviewOptions extends PullAccess, RunOptions {}

/** Reviews a pull request as it stands now. One that is closed is left alone when publishing. */
export async function reviewPullRequest(options: PullReviewOptions): Promise<PullReview | ClosedPull> {
  return reviewOn(gitHubForge(options), options);
}

/** After a reply in a finding's thread: brings the gate up to date, and answers. It reviews no new code. */
export async function respondToReply(options: PullAccess & ReplyOptions): Promise<ReplyOutcome> {
  return replyOn(gitHubForge(options), options);
}

/** What `reviewPullRequest` would do, and what it would cost. Needs no key, calls no model and writes nothing. */
export async function estimatePullRequest(options: PullAccess & ReviewChoices): Promise<Estimate> {
  return estimateOn(gitHubForge(options), options);
}

/** Reads what earlier runs left on a pull request. Calls no model and writes nothing. */
export async function readPullState(options: PullAccess & SessionOptions): Promise<PullState> {
  return stateOn(gitHubForge(options), options);
}

/** Reads what reviews left on a repository's latest pull requests. Calls no model and writes nothing. */
export async function surveyPullRequests(options: GitHubAccess & SurveyOptions): Promise<Survey> {
  return surveyOn(gitHubArchive(options), options);
}
