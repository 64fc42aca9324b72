export type { ModelCall, ModelServer, Scripted } from "./server.js";
export { startModelServer } from "./server.js";
