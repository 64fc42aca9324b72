export { type Command, HELP, parseCommand } from "../forge/command.js";
export type { Pull } from "../forge/forge.js";
export type { PullReview } from "../forge/outcome.js";
export type { ClosedPull } from "../forge/run.js";
export type { PullState } from "../forge/state.js";
export { locatePullRequest, locateRepository, type PullAddress } from "./address.js";
export type { GitHubAccess } from "./api/client.js";
export { type Host, hostFrom } from "./api/host.js";
export { findToken } from "./api/token.js";
export {
  estimatePullRequest,
  type PullReviewOptions,
  readPullState,
  respondToReply,
  reviewPullRequest,
  surveyPullRequests,
} from "./pull-request.js";
export { hasWriteAccess } from "./read/permission.js";
export { workflowTemplate } from "./workflow-template.js";
export { acknowledgeComment } from "./write/acknowledge.js";
export { type CommitStatus, listCommitStatuses, setCommitStatus } from "./write/status.js";
