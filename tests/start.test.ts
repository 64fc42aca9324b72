import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createRepo } from "@demur/testkit/git";
import { expect, it, onTestFinished } from "vitest";
import { ROOT } from "../scripts/workspace.mjs";

/** Stands in for pnpm, which would need a registry. Its "build" copies the command's source. */
const NPX = `#!/bin/sh
echo noise
case "$*" in
  *install*) echo install >> steps; mkdir -p node_modules; touch node_modules/.modules.yaml ;;
  *) echo build >> steps; mkdir -p apps/cli/dist; cp apps/cli/src/cli.js apps/cli/dist ;;
esac
`;

function aWorkspace() {
  const workspace = createRepo();
  onTestFinished(workspace.remove);
  const real = ["package.json", ".npmrc", "scripts/start.mjs", "scripts/workspace.mjs"];
  workspace.write({
    ...Object.fromEntries(real.map((path) => [path, readFileSync(join(ROOT, path))])),
    "bin/npx": NPX,
    "apps/cli/src/cli.js": "console.log(JSON.stringify([process.cwd(), ...process.argv.slice(2)])); process.exit(1);",
    "packages/scope/src/a.ts": "",
  });
  chmodSync(join(workspace.dir, "bin/npx"), 0o755);
  const start = (...args: string[]) => {
    workspace.write({ steps: "" });
    const env = { HOME: workspace.dir, PATH: [join(workspace.dir, "bin"), process.env.PATH].join(delimiter) };
    const flags = ["--no-update-notifier", "start", "--"];
    const run = spawnSync("npm", [...flags, ...args], { cwd: join(workspace.dir, "packages"), env, encoding: "utf8" });
    return { ...run, steps: readFileSync(join(workspace.dir, "steps"), "utf8").split("\n").filter(Boolean) };
  };
  return { ...workspace, start };
}

it("leaves stdout, the folder, the arguments and the exit code to the command", () => {
  const { dir, start } = aWorkspace();
  const { stdout, status } = start("review", "a b");
  expect([JSON.parse(stdout), status]).toEqual([[join(dir, "packages"), "review", "a b"], 1]);
});

it("installs and builds only what is stale", () => {
  const { start, write } = aWorkspace();
  expect(start().steps).toEqual(["install", "build"]);
  write({ "packages/scope/src/a.test.ts": "new" });
  expect(start().steps).toEqual([]);
  write({ "packages/scope/src/a.ts": "edited" });
  expect(start().steps).toEqual(["build"]);
  write({ "apps/cli/dist": null });
  expect(start().steps).toEqual(["build"]);
  write({ "pnpm-lock.yaml": "edited" });
  expect(start().steps).toEqual(["install", "build"]);
});

it("does not let a failed build pass for a verdict", () => {
  const { start, write } = aWorkspace();
  write({ "apps/cli/src/cli.js": null });
  expect(start()).toMatchObject({ status: 2, stdout: "" });
  expect(start().steps).toEqual(["build"]);
});
