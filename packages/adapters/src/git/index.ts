export { type FetchedRepository, fetchRepository } from "./fetched.js";
export { type LocalRepository, openRepository } from "./local.js";
export type { Target, TargetOptions } from "./target.js";
