export { type Command, HELP, parseCommand } from "./command.js";
export { FORGE_CONTRACT, type ForgeStage } from "./contract.js";
export { type Dialect, PLAIN_DIALECT } from "./dialect.js";
export { estimateOn } from "./estimate.js";
export {
  type Amendment,
  type CommitStatus,
  type Conversation,
  type Draft,
  type Forge,
  ForgeFailure,
  type PostedReview,
  type Posting,
  type Pull,
  type Remote,
  type StatusBoard,
  type Thread,
} from "./forge.js";
export type { PullReview } from "./outcome.js";
export { type ReplyOptions, replyOn } from "./reply.js";
export { type ClosedPull, type RunOptions, reviewOn } from "./run.js";
export type { SessionOptions } from "./session.js";
export { type PullState, stateOn } from "./state.js";
export { finishStatus, NO_STATUS, type StatusReporter, statusReporter } from "./status-reporter.js";
export { type ForgeArchive, type SurveyOptions, surveyOn } from "./survey.js";
