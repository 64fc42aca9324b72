import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { CACHE, run, whenStale } from "./workspace.mjs";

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
