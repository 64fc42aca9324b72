export { MemoryRepository } from "./memory-repository.js";
export { DAMAGE, Page } from "./page.js";
export { type Claim, claimsIn, knownIn, type PromptRow, rowsIn } from "./prompt.js";
export { PullRequest } from "./pull-request.js";
export { blind, inTurn, naming, REJECTED, reporting, ruling, scriptedModel } from "./scripted-model.js";
export { bug, buggy, filler, mend } from "./sources.js";
