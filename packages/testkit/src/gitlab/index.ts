export { flaw, type HostedScene, seeingFix, soundLines, startHostedScene } from "../scene.js";
export { JOB_TOKEN, PROJECT_BOT, tokenOf } from "./accounts.js";
export { takeQuickActions } from "./quick-actions.js";
export { refusal } from "./rest.js";
export { type LoopbackGitLab, startGitLab } from "./server.js";
