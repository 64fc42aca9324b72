import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createRepo } from "@demur/testkit/git";
import { expect, it, onTestFinished } from "vitest";
import { ROOT } from "../../../scripts/workspace.mjs";
import { demur } from "../command.js";

const CLEAN = { status: 0, stdout: "" };

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const filesIn = (folder: string, ending: string) =>
  readdirSync(join(ROOT, folder)).flatMap((name) => (name.endsWith(ending) ? `${folder}/${name}` : []));

/** As a local action, ours has its inputs and outputs checked against `action.yml`. */
function actionlint(workflow: string) {
  const repo = createRepo();
  onTestFinished(repo.remove);
  repo.write({
    "action.yml": read("action.yml"),
    "apps/action/dist/index.js": "",
    ".github/workflows/linted.yml": workflow.replaceAll(/OWNER\/demur@\S+/g, "./"),
  });
  const { status, stdout, error } = spawnSync("actionlint", ["-no-color"], { cwd: repo.dir, encoding: "utf8" });
  if (error) throw error;
  return { status, stdout };
}

const own = filesIn(".github/workflows", ".yml");
const documented = ["README.md", ...filesIn("docs", ".md")].flatMap((page) =>
  Array.from(read(page).matchAll(/^( *)```ya?ml\r?\n(.*?)^\1```/gms), ([, indent, code]) => ({
    page,
    workflow: code.replaceAll(new RegExp(`^${indent}`, "gm"), ""),
  })).filter(({ workflow }) => /^jobs:/m.test(workflow) && /^"?on"?:/m.test(workflow)),
);

it.each(own)("accepts %s, whose actions are pinned to commits", (path) => {
  expect(actionlint(read(path))).toEqual(CLEAN);
  for (const [step] of read(path).matchAll(/uses: .*/g)) expect(step).toMatch(/@[\da-f]{40} # v[\d.]+$/);
});

it.each(documented)("accepts the workflow in $page", ({ workflow }) => {
  expect(actionlint(workflow)).toEqual(CLEAN);
});

it.each([[[]], [["--model", "openai/gpt-5.4"]], [["--model", "ollama/tiny"]]])(
  "accepts the workflow of demur init %j",
  async (flags) => {
    const repo = createRepo();
    onTestFinished(repo.remove);
    expect(await demur(repo.dir, "init", "--yes", ...flags)).toMatchObject({ code: 0 });
    expect(actionlint(readFileSync(join(repo.dir, ".github/workflows/demur.yml"), "utf8"))).toEqual(CLEAN);
  },
);

it("finds the README's workflow, and would notice an input that the Action lacks", () => {
  const [{ page, workflow }] = documented;
  expect(page).toBe("README.md");
  expect(actionlint(workflow.replace(" model:", " modle:")).stdout).toContain('input "modle" is not defined');
});
