export type { ApiReply, ApiRequest } from "../api-server.js";
export { flaw, seeingFix, soundLines } from "../scene.js";
export { FORBIDDEN, rejection } from "./exchange.js";
export { ACTIONS_BOT } from "./pull.js";
export { type Scene, startScene } from "./scene.js";
export { type LoopbackGitHub, startGitHub, tokenOf } from "./server.js";
