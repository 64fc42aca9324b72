import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { createRepo } from "@demur/testkit/git";
import { expect, it, onTestFinished } from "vitest";
import { librariesIn } from "../scripts/readme-examples.js";
import { ROOT } from "../scripts/workspace.mjs";

const all = librariesIn(ROOT).flatMap(({ name, examples: [first = "", ...more] }) =>
  [first, ...more].map((example) => ({ name, example })),
);

it.each(all)("an example in the README of $name works", ({ name, example }) => {
  expect(example).toContain(`from "@demur/${name}`);
  expect(example).toContain("node:assert/strict");
  const project = createRepo();
  onTestFinished(project.remove);
  project.commit({ "example.mts": example });
  const tsx = [join(ROOT, "node_modules/tsx/dist/cli.mjs"), "--tsconfig", join(ROOT, "tsconfig.json")];
  const { status, stderr } = spawnSync(process.execPath, [...tsx, "example.mts"], {
    cwd: project.dir,
    encoding: "utf8",
  });
  expect(status, stderr).toBe(0);
});
