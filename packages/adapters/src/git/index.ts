export type { LastReview, WorkHints } from "./local/base.js";
export type { BaseReason } from "./local/nearest.js";
export type { BranchRef } from "./local/refs.js";
export { type LocalRepository, openRepository } from "./local/repository.js";
export type { Target, TargetOptions } from "./local/target.js";
export { findPastChanges, type PastChanges } from "./past/past-changes.js";
export { findRecentChanges } from "./past/recent-changes.js";
export { type FetchedRepository, fetchRepository } from "./remote/repository.js";
