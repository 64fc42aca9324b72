import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseSettings } from "@demur/engine";
import { expect, it } from "vitest";
import { createWorld } from "../world.fixture.js";

const WORKFLOW = ".github/workflows/demur.yml";

async function emptyWorld() {
  const world = await createWorld({ ".demur.toml": null });
  return { ...world, read: (path: string) => readFileSync(join(world.repo.dir, path), "utf8") };
}

it("writes valid settings with retrieval on, and a workflow that passes the key", async () => {
  const { demur, read } = await emptyWorld();
  const run = await demur(["init", "--model", "openai/new-model", "--input-price", "1", "--output-price", "2.5"]);
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining("Set OPENAI_API_KEY") });
  expect(parseSettings(read(".demur.toml"))).toMatchObject({
    settings: { retrieval: { enabled: true }, models: { deep: { name: "new-model", output_price: 2.5 } } },
  });
  expect(read(WORKFLOW)).toContain("secrets.OPENAI_API_KEY");
});

it("asks for the model on a terminal", async () => {
  const { demur, read } = await emptyWorld();
  await demur(["init"], { typed: "ollama/qwen3:8b\n" });
  expect(read(".demur.toml")).toContain('name = "qwen3:8b"');
});

it("says when it names no model", async () => {
  const { demur } = await emptyWorld();
  expect(await demur(["init"])).toMatchObject({ code: 0, stdout: expect.stringContaining("only the built-in checks") });
});

it("never overwrites", async () => {
  const { repo, demur, read } = await emptyWorld();
  repo.write({ ".demur.toml": "# mine\n", [WORKFLOW]: "# mine too\n" });
  expect((await demur(["init", "--model", "ollama/x"])).code).toBe(0);
  expect([read(".demur.toml"), read(WORKFLOW)]).toEqual(["# mine\n", "# mine too\n"]);
});

it("writes nothing for a model that it cannot name", async () => {
  const { repo, demur } = await emptyWorld();
  expect((await demur(["init", "--model", "opnai/x"])).code).toBe(2);
  expect(existsSync(join(repo.dir, ".demur.toml"))).toBe(false);
});

it("leaves blocking to the status, but only beside its own workflow", async () => {
  for (const [flags, expected] of [
    [[], true],
    [["--no-workflow"], false],
  ] as const) {
    const { demur, read } = await emptyWorld();
    await demur(["init", ...flags]);
    expect(read(".demur.toml").includes("request_changes = false")).toBe(expected);
  }
});

it("puts the hook where git looks for it, from a linked work tree too", async () => {
  const { repo, outside, demur, read } = await emptyWorld();
  repo.git("worktree", "add", "-q", join(outside, "tree"), "main");
  await demur(["init", "--hook", "-C", join(outside, "tree")]);
  expect(read(".git/hooks/pre-push")).toContain(`exec '/opt/my node/node' cli.js hook pre-push "$@"`);
  repo.git("config", "core.hooksPath", ".githooks");
  await demur(["init", "--hook"]);
  expect(statSync(join(repo.dir, ".githooks/pre-push")).mode & 0o100).toBe(0o100);
  expect((await demur(["init", "--hook"])).stdout).not.toContain("another hook");
  expect(existsSync(join(repo.dir, WORKFLOW))).toBe(false);
});

it("keeps another hook, and says what to add to it", async () => {
  const { repo, demur, read } = await emptyWorld();
  repo.write({ ".git/hooks/pre-push": "#!/bin/sh\nmake test\n" });
  expect((await demur(["init", "--hook"])).stdout).toContain('demur hook pre-push "$@"');
  expect(read(".git/hooks/pre-push")).toBe("#!/bin/sh\nmake test\n");
});

it.each([
  ["9", ".husky/_"],
  ["8", ".husky"],
  ["not yet installed", undefined],
])("writes a hook that can be committed where husky %s keeps them", async (_version, hooksPath) => {
  const { repo, demur, read } = await emptyWorld();
  repo.write({ ".husky/pre-commit": "npm test\n", ...(hooksPath && { ".husky/_/h": "" }) });
  if (hooksPath) repo.git("config", "core.hooksPath", hooksPath);
  const { stdout } = await demur(["init", "--hook"]);
  expect(read(".husky/pre-push")).toMatch(/^#!.*\n#.*\ndemur hook pre-push "\$@"\n$/);
  expect(stdout.includes("not reviewed yet")).toBe(!hooksPath);
});

it("sends the user to the settings of a manager that writes the hook", async () => {
  const { repo, demur } = await emptyWorld();
  repo.write({ ".git/hooks/pre-push": '#!/bin/sh\ncall_lefthook run "pre-push" "$@"\n' });
  expect((await demur(["init", "--hook"])).stdout).toContain("lefthook writes .git/hooks/pre-push");
});

it.each([
  [{}, ".gitea/workflows/demur.yml"],
  [{ ".github/workflows/test.yml": "" }, WORKFLOW],
  [{ ".github/workflows/test.yml": "", ".forgejo/workflows/test.yml": "" }, ".forgejo/workflows/demur.yml"],
])("puts Gitea's workflow where it hides none of %j", async (files, path) => {
  const { repo, demur, read } = await emptyWorld();
  repo.write(files);
  repo.git("remote", "add", "origin", "git@codeberg.org:acme/shop.git");
  expect((await demur(["init"])).stdout).toMatch(/bot account.*DEMUR_TOKEN/);
  expect(read(path)).toMatch(/GITEA_TOKEN: .*secrets\.DEMUR_TOKEN/);
});
