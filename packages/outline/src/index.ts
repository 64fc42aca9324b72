export type { Definition } from "./definition.js";
export { enclosing } from "./enclosing.js";
export { codeOnly, outline } from "./outline.js";
