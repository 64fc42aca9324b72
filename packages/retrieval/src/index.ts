export { openAllowlist } from "./allowlist.js";
export { type Answer, type Excerpt, fitAnswers } from "./answer.js";
export { directoryTree } from "./directory-tree.js";
export { type FileTree, MAX_FILE_BYTES, type TreeFile } from "./file-tree.js";
export { roleOf } from "./path-roles.js";
export { createResolver, type Resolver, type ResolverOptions } from "./resolver.js";
