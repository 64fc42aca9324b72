import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT } from "../../../scripts/workspace.mjs";
import { FIX, FLAW, type HookedClone, openDesk, recipe, releasedDemur } from "./desk.js";

const HUSKY = join(ROOT, "node_modules/husky/bin.js");

async function succeed({ run }: HookedClone, program: string, ...args: string[]) {
  const { code, log } = await run(program, ...args);
  expect(code, log).toBe(0);
  return log;
}

async function underHusky() {
  const desk = await openDesk({ onPath: true });
  await succeed(desk, process.execPath, HUSKY);
  await succeed(desk, "demur", "init", "--hook");
  // Every install does this again.
  await succeed(desk, process.execPath, HUSKY);
  expect(readFileSync(join(desk.repo.dir, ".husky/pre-push"), "utf8")).toContain(recipe("husky"));
  return desk;
}

async function underLefthook(settings = recipe("lefthook")) {
  const desk = await openDesk({ onPath: true });
  desk.repo.write({ "lefthook.yml": settings, ".lefthook/pre-push/demur.sh": recipe("husky") });
  await succeed(desk, "chmod", "+x", ".lefthook/pre-push/demur.sh");
  await succeed(desk, "lefthook", "install");
  return desk;
}

async function underPreCommit() {
  const desk = await openDesk({ onPath: false });
  desk.repo.write({ ".pre-commit-config.yaml": recipe("pre-commit").replace(/https:\S+/, releasedDemur()) });
  await succeed(desk, "pre-commit", "install", "--hook-type", "pre-push");
  return desk;
}

describe.each([
  ["husky", underHusky],
  ["lefthook", underLefthook],
  ["pre-commit", underPreCommit],
])("under %s", (_name, setUp) => {
  it("reads a first push, stops a blocker on a branch that is not checked out, and lets its fix through", async () => {
    const desk = await setUp();
    const { repo, remote, model, run } = desk;
    repo.commit({ "first.ts": "FIRST_PUSH();\n" });
    expect(await succeed(desk, "git", "push", "-u", "origin", "main")).toContain("reviewing main whole");
    expect(model.calls[0]?.text).toContain("FIRST_PUSH");

    repo.git("checkout", "-qb", "feature");
    repo.commit({ "pay.ts": `${FLAW}\n` });
    repo.git("checkout", "-q", "main");
    expect(await run("git", "push", "origin", "feature")).toMatchObject({
      code: 1,
      log: expect.stringContaining("Charged twice"),
    });
    expect(remote.git("branch", "--list", "feature")).toBe("");

    repo.git("checkout", "-q", "feature");
    const fix = repo.commit({ "pay.ts": `${FIX}\n` });
    expect(await succeed(desk, "git", "push", "origin", "feature")).toContain("1 fixed");
    expect(remote.git("rev-parse", "feature")).toBe(fix);
    await succeed(desk, "git", "push", "origin", "feature");
  }, 120_000);
});

it("stops the push, and says why, when lefthook keeps stdin", async () => {
  const { repo, run } = await underLefthook(recipe("lefthook").replace(/ *use_stdin.*\n/, ""));
  repo.commit();
  expect(await run("git", "push", "origin", "main")).toMatchObject({
    code: 1,
    log: expect.stringContaining("use_stdin"),
  });
});

it("reads every branch of a push when pre-commit is installed over the plain hook", async () => {
  const desk = await openDesk({ onPath: true });
  const { repo, run } = desk;
  await succeed(desk, "demur", "init", "--hook");
  repo.commit({ ".pre-commit-config.yaml": "repos: []\n" });
  await succeed(desk, "pre-commit", "install", "--hook-type", "pre-push");
  repo.git("checkout", "-qb", "second");
  repo.commit({ "pay.ts": `${FLAW}\n` });
  expect(await run("git", "push", "origin", "main", "second")).toMatchObject({
    code: 1,
    log: expect.stringContaining("Charged twice"),
  });
});
