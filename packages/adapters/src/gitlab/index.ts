import { atAddress } from "../forge/at-address.js";
import { estimateOn } from "../forge/estimate.js";
import { reviewOn } from "../forge/run.js";
import { stateOn } from "../forge/state.js";
import { openMergeRequest } from "./forge.js";

export { isOnGitLab, locateMergeRequest, locateProject } from "./address.js";
export { openArchive } from "./archive.js";
export { inspectToken, type TokenReport } from "./inspect-token.js";
export { jobTemplate } from "./job-template.js";
export { findToken } from "./token.js";
export { openMergeRequest };

export const reviewMergeRequest = atAddress(openMergeRequest, reviewOn);
export const estimateMergeRequest = atAddress(openMergeRequest, estimateOn);
export const readMergeRequestState = atAddress(openMergeRequest, stateOn);
