export { isGiteaRunner, isOnGitea, locatePullRequest, locateRepository } from "./address.js";
export { openArchive } from "./archive.js";
export type { GiteaAccess } from "./client.js";
export { openPullRequest } from "./forge.js";
export { inspectToken } from "./read/account.js";
export { findToken } from "./token.js";
export { WORKFLOW_FOLDERS, workflowTemplate } from "./workflow-template.js";
