// `npm start -- ARGUMENTS`: installs and builds what is stale, then runs the command.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildApps, install, ROOT } from "./workspace.mjs";

install();
buildApps();

// npm starts scripts at the root, but paths among the arguments are meant from where the caller stands.
process.chdir(process.env.INIT_CWD ?? ".");
// In this same process, so that signals and the exit code need no passing on.
await import(pathToFileURL(join(ROOT, "apps/cli/dist/cli.js")).href);
