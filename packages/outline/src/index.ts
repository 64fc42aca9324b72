export { decodeText } from "./decode-text.js";
export { type Definition, qualifiedName } from "./definition.js";
export { holdsDataPlaceholder, opensEmbeddedData, withoutEmbeddedData } from "./embedded-data.js";
export { enclosing, enclosingFinder } from "./enclosing.js";
export { markSpaces } from "./mark-spaces.js";
export { asQuoted, isNotebookPath, type Notebook, notebookScript, readNotebook } from "./notebook.js";
export { codeOnly, outline } from "./outline.js";
export { withoutComments } from "./without-comments.js";
