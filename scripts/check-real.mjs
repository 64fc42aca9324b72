// `npm run test:real -- [FILTER...]`: the tests against real programs, which come from conda-forge or else the PATH.
import { delimiter } from "node:path";
import { condaPackage, hasMicromamba, providePrograms } from "./conda.mjs";
import { buildApps, install, run } from "./workspace.mjs";

install();
buildApps();
providePrograms();
// Node 24 is for act alone, so it comes after the one that runs the tests.
if (hasMicromamba()) process.env.PATH += delimiter + condaPackage("nodejs=24");
const filters = process.argv.slice(2).map((argument) => JSON.stringify(argument));
run(["vitest run --config tests/real/vitest.config.ts", ...filters].join(" "), "inherit");
