import { atAddress } from "../forge/at-address.js";
import { estimateOn } from "../forge/estimate.js";
import { replyOn } from "../forge/reply.js";
import { reviewOn } from "../forge/run.js";
import { stateOn } from "../forge/state.js";
import { openPullRequest } from "./forge.js";

export { isOnGitHub, locatePullRequest, locateRepository, type PullAddress } from "./address.js";
export type { GitHubAccess } from "./api/client.js";
export { type Host, hostFrom } from "./api/host.js";
export { findToken } from "./api/token.js";
export { openArchive } from "./archive.js";
export { hasWriteAccess } from "./read/permission.js";
export { workflowTemplate } from "./workflow-template.js";
export { acknowledgeComment } from "./write/acknowledge.js";
export { listCommitStatuses, setCommitStatus } from "./write/status.js";
export { openPullRequest };

export const reviewPullRequest = atAddress(openPullRequest, reviewOn);
export const respondToReply = atAddress(openPullRequest, replyOn);
export const estimatePullRequest = atAddress(openPullRequest, estimateOn);
export const readPullState = atAddress(openPullRequest, stateOn);
