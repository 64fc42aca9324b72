// Plain JavaScript without dependencies, like the scripts that import it: they run before anything is installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));

export const CACHE = join(ROOT, "node_modules/.cache/demur");
const BUNDLES = ["apps/cli/dist/cli.js", "apps/action/dist/index.js"];

/**
 * Installs the dependencies, unless they already match the lockfile.
 * @returns {void}
 */
export function install() {
  const manifests = ["", "bench", ...projects()].map((project) => join(project, "package.json"));
  whenStale("install", ["pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests], [], () => {
    // What npm itself installed here is no use to pnpm, which would stop to ask about it.
    const modules = join(ROOT, "node_modules");
    if (!existsSync(join(modules, ".modules.yaml"))) rmSync(modules, { recursive: true, force: true });
    pnpm("install --frozen-lockfile --ignore-scripts --prod=false --config.confirm-modules-purge=false");
  });
}

/**
 * Builds the command and the Action, unless they already match their sources.
 * @returns {void}
 */
export function buildApps() {
  const shared = ["pnpm-lock.yaml", "tsconfig.base.json", "scripts/licence-notices.ts", "scripts/narrow-imports.ts"];
  whenStale("build", [...shared, ...projects().flatMap(sourcesOf)], BUNDLES, () => {
    pnpm('--filter "./apps/*" run build --silent');
  });
}

/**
 * Runs a command at the root, and ends this process if it fails.
 * @param {string} command
 * @param {"inherit" | 2} stdout
 * @returns {void}
 */
export function run(command, stdout) {
  // The npm that started us passes on its own settings, such as --global, and they must not apply here.
  const env = {
    ...process.env,
    npm_config_global: "false",
    npm_config_loglevel: "warn",
    npm_config_update_notifier: "false",
    TURBO_TELEMETRY_DISABLED: "1",
  };
  const { status } = spawnSync(command, { cwd: ROOT, env, shell: true, stdio: ["ignore", stdout, "inherit"] });
  if (status === 0) return;
  console.error(`Failed: ${command}`);
  // To a caller of `npm start`, 1 would read as the verdict "request changes".
  process.exit(2);
}

/**
 * Its output goes to stderr, since stdout belongs to the review.
 * @param {string} args
 * @returns {void}
 */
function pnpm(args) {
  const { packageManager } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  run(`npx --yes ${packageManager} ${args}`, 2);
}

/**
 * @param {string} step
 * @param {string[]} inputs
 * @param {string[]} outputs These count too, since something else may have rebuilt or removed them.
 * @param {() => void} work
 * @returns {void}
 */
export function whenStale(step, inputs, outputs, work) {
  const stamp = join(CACHE, step);
  const before = digestOf(inputs);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === before + digestOf(outputs)) return;
  rmSync(stamp, { force: true });
  work();
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(stamp, before + digestOf(outputs));
}

/**
 * @param {string[]} paths
 * @returns {string}
 */
function digestOf(paths) {
  const hash = createHash("sha256").update(`${process.platform} ${process.arch}`);
  for (const path of paths.toSorted()) {
    const file = join(ROOT, path);
    hash.update(`\0${path}\0`).update(existsSync(file) ? readFileSync(file) : "");
  }
  return hash.digest("hex");
}

/** @returns {string[]} */
function projects() {
  return ["apps", "packages"].flatMap((group) =>
    readdirSync(join(ROOT, group), { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => join(group, name)),
  );
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function sourcesOf(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter(({ name }) => !/^(\.|node_modules$|dist$|README\.md$)|\.(test|fixture)\.ts$/.test(name))
    .flatMap((entry) => (entry.isDirectory() ? sourcesOf(join(folder, entry.name)) : [join(folder, entry.name)]));
}
