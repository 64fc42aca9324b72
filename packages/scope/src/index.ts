export { foldersOf, generatedMatcher } from "./attributes.js";
export type { Edit, FileChange, FileVersion, Hunk, LineRange, Patch, Place } from "./change.js";
export { editsOf, linesOf, overlaps } from "./change.js";
export { type DeltaInput, selectDelta } from "./delta.js";
export { type Ancestry, type Current, deriveScope, type Prior, type Scope, type ScopeReason } from "./derive-scope.js";
export { type Followed, follow } from "./follow.js";
export { type PathMatcher, pathMatcher } from "./ignore-matcher.js";
export { moveRange } from "./move-range.js";
export { isBundled, isDataPath, MAX_DATA_BYTES, type SkipReason, skipByContent, skipByPath } from "./skip.js";
