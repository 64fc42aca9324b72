export type { Edit, FileChange, FileVersion, Hunk, LineRange, Patch } from "./change.js";
export { editsOf, linesOf, overlaps } from "./change.js";
export { type PathMatcher, pathMatcher } from "./ignore-matcher.js";
