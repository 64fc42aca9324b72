// `npm run test:real -- [FILTER...]`: the tests against real programs, which come from conda-forge or else the PATH.
import { delimiter } from "node:path";
import { condaPackage, hasMicromamba } from "./conda.mjs";
import { buildApps, install, run } from "./workspace.mjs";

const PROGRAMS = [
  "act=0.2.87",
  "actionlint=1.7.12",
  "gitea=1.25.5",
  "lefthook=2.1.4",
  "llama.cpp=9222=cpu*",
  "ollama=0.24.0=cpu*",
  "pre-commit=4.7.0",
];

install();
buildApps();
if (hasMicromamba()) {
  // Node 24 is for act alone, so it comes after the one that runs the tests.
  process.env.PATH = [...PROGRAMS.map(condaPackage), process.env.PATH, condaPackage("nodejs=24")].join(delimiter);
}
const filters = process.argv.slice(2).map((argument) => JSON.stringify(argument));
run(["vitest run --config tests/real/vitest.config.ts", ...filters].join(" "), "inherit");
