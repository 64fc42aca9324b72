export { type ApiReply, type ApiRequest, FORBIDDEN, rejection } from "./exchange.js";
export { ACTIONS_BOT } from "./pull.js";
export { flaw, type Scene, soundLines, startScene } from "./scene.js";
export { type LoopbackGitHub, startGitHub, tokenOf } from "./server.js";
