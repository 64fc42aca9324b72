// `npm run test:real -- [FILTER...]`: the tests against real programs, which come from conda-forge or else the PATH.
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { buildApps, CACHE, install, ROOT, run, whenStale } from "./workspace.mjs";

const PROGRAMS = "tests/real/programs.json";

/**
 * Each has a folder of its own: beside llama.cpp, Ollama loads that one's ggml library and crashes.
 * @returns {string[]} The folders to add to the PATH.
 */
function installPrograms() {
  return Object.entries(JSON.parse(readFileSync(join(ROOT, PROGRAMS), "utf8"))).map(([name, version]) => {
    const prefix = join(CACHE, "programs", name);
    whenStale(`program-${name}`, [PROGRAMS], [], () => {
      rmSync(prefix, { recursive: true, force: true });
      run(`micromamba create -y -q -p "${prefix}" --override-channels -c conda-forge "${name}=${version}"`, "inherit");
    });
    return join(prefix, "bin");
  });
}

install();
buildApps();
if (!spawnSync("micromamba", ["--version"]).error) {
  process.env.PATH = [...installPrograms(), process.env.PATH].join(delimiter);
}
const filters = process.argv.slice(2).map((argument) => JSON.stringify(argument));
run(["vitest run --config tests/real/vitest.config.ts", ...filters].join(" "), "inherit");
