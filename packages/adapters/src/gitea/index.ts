export { isGiteaRunner, isOnGitea, locatePullRequest, locateRepository } from "./address.js";
export type { GiteaAccess } from "./api.js";
export { openArchive } from "./archive.js";
export { openPullRequest } from "./forge.js";
export { inspectToken } from "./read/access.js";
export { findToken, TOKEN_SCOPES } from "./token.js";
export { WORKFLOW_FOLDERS, workflowTemplate } from "./workflow-template.js";
