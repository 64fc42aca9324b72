export type { Definition } from "./definition.js";
export { enclosing, enclosingFinder } from "./enclosing.js";
export { codeOnly, outline } from "./outline.js";
