export { foldersOf, generatedMatcher } from "./attributes.js";
export type { Edit, FileChange, FileVersion, Hunk, LineRange, Patch } from "./change.js";
export { editsOf, linesOf, overlaps } from "./change.js";
export { type DeltaInput, selectDelta } from "./delta.js";
export { type Ancestry, type Current, deriveScope, type Prior, type Scope, type ScopeReason } from "./derive-scope.js";
export { type Cited, type Followed, follow, type Place, type Trail } from "./follow.js";
export { type PathMatcher, pathMatcher } from "./ignore-matcher.js";
export { isDataPath, MAX_DATA_BYTES, type SkipReason, skipByContent, skipByPath } from "./skip.js";
