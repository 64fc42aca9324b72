export { fingerprint } from "./fingerprint.js";
export { hashLines, lineFinder } from "./line-hash.js";
export { normalizeMessage } from "./normalize-message.js";
export { symbolFinder } from "./symbol-finder.js";
