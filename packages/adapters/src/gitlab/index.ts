export { isOnGitLab, locateMergeRequest, locateProject } from "./address.js";
export {
  estimateMergeRequest,
  type MergeRequestOptions,
  readMergeRequestState,
  reviewMergeRequest,
  surveyMergeRequests,
} from "./entry-points.js";
export { inspectToken, type TokenReport } from "./inspect-token.js";
export { jobTemplate } from "./job-template.js";
export { findToken } from "./token.js";
