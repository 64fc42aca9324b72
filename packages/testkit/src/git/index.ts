export { createRepo, type Files, gitEnvironment, type TestRepo } from "./repo.js";
export { serveGit } from "./serve.js";
