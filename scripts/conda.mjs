import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { CACHE, run, whenStale } from "./workspace.mjs";

const PROGRAMS = [
  "act=0.2.87",
  "actionlint=1.7.12",
  "gitea=1.25.5",
  "lefthook=2.1.4",
  "llama.cpp=9222=cpu*",
  "ollama=0.24.0=cpu*",
  "pre-commit=4.7.0",
];

/**
 * Puts the versions that are tested first on the `PATH`. Without micromamba, the programs must be there already.
 * @param {string} [only] One program's name.
 * @returns {void}
 */
export function providePrograms(only) {
  const specs = hasMicromamba() ? PROGRAMS.filter((spec) => !only || spec.startsWith(`${only}=`)) : [];
  process.env.PATH = [...specs.map(condaPackage), process.env.PATH].join(delimiter);
}

/** @returns {boolean} */
export function hasMicromamba() {
  return !spawnSync("micromamba", ["--version"]).error;
}

/**
 * Installs a package from conda-forge, unless it is there already. Each has a folder of its own: beside llama.cpp,
 * Ollama loads that one's ggml library and crashes.
 * @param {string} spec Such as `nodejs=24`.
 * @returns {string} The folder of its programs.
 */
export function condaPackage(spec) {
  const name = spec.replace(/[^\w.]+/g, "-");
  const prefix = join(CACHE, "conda", name);
  whenStale(`conda-${name}`, [], [], () => {
    rmSync(prefix, { recursive: true, force: true });
    run(`micromamba create -y -q -p "${prefix}" --override-channels -c conda-forge "${spec}"`, "inherit");
  });
  return join(prefix, "bin");
}
