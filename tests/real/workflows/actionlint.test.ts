import { execFileSync, spawnSync } from "node:child_process";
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
    ".github/workflows/linted.yml": workflow.replaceAll(/\S*OWNER\/demur@\S+/g, "./"),
  });
  const { status, stdout, error } = spawnSync("actionlint", ["-no-color"], { cwd: repo.dir, encoding: "utf8" });
  if (error) throw error;
  return { status, stdout };
}

const indented = (text: string, spaces: number) => text.replaceAll(/^(?=.)/gm, " ".repeat(spaces));

/** Puts a part of a workflow where it belongs in a whole one. Other YAML gives nothing. */
function completed(part: string): string | undefined {
  const has = (keys: string) => new RegExp(`^(${keys})`, "m").test(part);
  if (has("jobs:")) return has('"?on"?:') ? part : `on: pull_request\n${part}`;
  if (has('"?on"?:|permissions:') && !has("steps:")) {
    return completed(`${part}jobs:\n  review:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: ./\n`);
  }
  if (has("steps:"))
    return completed(`jobs:\n  review:\n${indented(has("runs-on:") ? part : `runs-on: ubuntu-latest\n${part}`, 4)}`);
  if (has("- (uses|run|name|id|if):")) return completed(`steps:\n${indented(part, 2)}`);
  return has("with:|env:") ? completed(`- uses: ./\n${indented(part, 2)}`) : undefined;
}

const own = filesIn(".github/workflows", ".yml");
const pages = execFileSync("git", ["ls-files", "*.md"], { cwd: ROOT, encoding: "utf8" }).trim().split("\n");
const samples = pages.flatMap((page) =>
  Array.from(read(page).matchAll(/^( *)```ya?ml\r?\n(.*?)^\1```/gms), ([, , code]) => {
    const part = code.replaceAll(new RegExp(`^${/^ */.exec(code)?.[0]}`, "gm"), "");
    return { page, part, workflow: completed(part) };
  }),
);
const documented = samples.filter(({ workflow }) => workflow);

it.each(own)("accepts %s, whose actions are pinned to commits", (path) => {
  expect(actionlint(read(path))).toEqual(CLEAN);
  for (const [step] of read(path).matchAll(/uses: .*/g)) expect(step).toMatch(/@[\da-f]{40} # v[\d.]+$/);
});

it.each(documented)("accepts the workflow in $page", ({ workflow }) => {
  expect(actionlint(workflow)).toEqual(CLEAN);
});

it.each([
  [".github", []],
  [".github", ["--model", "openai/gpt-5.4"]],
  [".github", ["--model", "ollama/tiny"]],
  [".gitea", ["--gitea", "--model", "openai/gpt-5.4"]],
])("accepts the workflow in %s of demur init %j", async (folder, flags) => {
  const repo = createRepo();
  onTestFinished(repo.remove);
  expect(await demur(repo.dir, "init", "--yes", ...flags)).toMatchObject({ code: 0 });
  expect(actionlint(readFileSync(join(repo.dir, folder, "workflows/demur.yml"), "utf8"))).toEqual(CLEAN);
});

it("leaves out no sample that looks like part of a workflow", () => {
  expect(samples.filter(({ part, workflow }) => !workflow && /uses:|runs-on:|\$\{\{/.test(part))).toEqual([]);
  expect(documented.map(({ page }) => page)).toContain("docs/action.md");
});

it("would notice an input that the Action lacks, in a mere part of a step", () => {
  expect(actionlint(completed("with:\n  modle: openai/gpt-5.4\n")).stdout).toContain('input "modle" is not defined');
});
