import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { createRepo } from "@demur/testkit/git";
import { expect, it, onTestFinished } from "vitest";
import { sharedTypeNames, violationsIn } from "../scripts/boundaries.js";

it.each([
  ["packages/scope", 'import { a } from "@demur/marker";', "scope may not import @demur/marker"],
  ["packages/outline", 'import type { A } from "@demur/scope";', "outline may not import @demur/scope"],
  ["packages/engine", 'export * from "@demur/adapters/git";', "engine may not import @demur/adapters/git"],
  ["packages/marker", 'type A = import("@demur/engine").A;', "marker may not import @demur/engine"],
  ["packages/adapters", 'await import("@demur/cli");', "adapters may not import @demur/cli"],
  ["apps/cli", 'import "@demur/testkit/git";', "cli may not import @demur/testkit/git"],
  ["packages/scope", 'import "../../engine/src/a.js";', "../../engine/src/a.js lies outside this package"],
  ["packages/adapters", 'import "./gitea/api.js";', "only gitea itself may import ./gitea/api.js"],
  ["apps/cli", 'import "node:child_process";', "only adapters may import node:child_process"],
  ["packages/engine", "await fetch(url);", "only adapters may use fetch"],
  ["packages/adapters", "const key = process.env.KEY;", "only the apps may use process.env"],
  ["packages/engine", "const { env } = process;", "only the apps may use process"],
  ["packages/engine", "globalThis.process.exit(1);", "only the apps may use process.exit"],
  ["packages/engine", 'import { env } from "node:process";', "only the apps may import node:process"],
  ["packages/marker", "console.log(1);", "only the apps may use console.log"],
])("refuses in %s: %s", (project, code, problem) => {
  expect(violationsIn(`${project}/src/a.ts`, `\n${code}`)).toEqual([`${project}/src/a.ts:2: ${problem}`]);
});

it.each([
  ["apps/action", 'import "@demur/adapters/git"; console.log(process.env.A);'],
  ["packages/adapters", 'import "node:child_process"; import "@demur/scope"; fetch(process.platform);'],
  ["packages/engine", 'import "./b.js"; const a = { process: "process.env" }; a.fetch(); // console.log'],
])("accepts in %s: %s", (project, code) => {
  expect(violationsIn(`${project}/src/change/a.ts`, code)).toEqual([]);
});

it("fails the check, for sources but not for tests", () => {
  const workspace = createRepo();
  onTestFinished(workspace.remove);
  workspace.write({ "packages/scope/src/deep/a.ts": "process.exit();", "packages/scope/src/a.test.ts": "fetch();" });
  const [tsx, check] = ["../node_modules/tsx/dist/cli.mjs", "../scripts/check-boundaries.ts"].map((path) =>
    fileURLToPath(new URL(path, import.meta.url)),
  );
  expect(spawnSync(process.execPath, [tsx, check], { cwd: workspace.dir, encoding: "utf8" })).toMatchObject({
    status: 1,
    stderr: "packages/scope/src/deep/a.ts:1: only the apps may use process.exit\n",
  });
});

it.each([
  ["following/a.ts", "../findings/track.js", 1],
  ["calls/a.ts", "../passes/plan.js", 1],
  ["gate.ts", "./review.js", 1],
  ["unlisted/a.ts", "../errors.js", 1],
  ["findings/a.ts", "../following/locate.js", 0],
  ["passes/review/a.ts", "../plan.js", 0],
])("in the engine, %s importing %s gives %i violations", (path, specifier, count) => {
  expect(violationsIn(`packages/engine/src/${path}`, `import type { A } from "${specifier}";`)).toHaveLength(count);
});

it("finds two types with one name", () => {
  const sources = { "a.ts": "interface Place {}\ntype Own = 1;", "b.ts": "export class Place {}\nconst Own = 1;" };
  expect(sharedTypeNames(new Map(Object.entries(sources)))).toEqual(["Place names a type in a.ts and b.ts"]);
});
