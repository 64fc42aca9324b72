export { connectModels } from "./connect.js";
export { checkClaudeProgram } from "./families/claude-code/program.js";
