import { expect, it } from "vitest";
import { BLOCKER, createWorld, FLAWED } from "../world.fixture.js";

const NONE = "0".repeat(40);

async function hookWorld() {
  const world = await createWorld();
  const push = (...lines: string[]) => world.demur(["hook", "pre-push", "origin", "url"], { piped: lines.join("\n") });
  const line = (branch: string, remote = NONE) =>
    `refs/heads/${branch} ${world.repo.git("rev-parse", branch)} refs/heads/${branch} ${remote}`;
  return { ...world, push, line };
}

it("reviews each pushed branch with its own state, whatever is checked out", async () => {
  const { repo, model, demur, push, line } = await hookWorld();
  repo.commit(FLAWED);
  repo.git("checkout", "-qb", "other", "main");
  repo.commit({ "b.ts": "b();\n" });
  model.queue({ findings: [BLOCKER] });
  const run = await push(line("feature"), line("other"));
  expect([run.code, run.stdout.match(/^[✗✓]/gm)]).toEqual([1, ["✗", "✓"]]);
  expect(run.stdout).toContain("--branch feature");

  const calls = model.calls.length;
  expect([(await push(line("other"))).code, (await push(line("feature"))).code]).toEqual([0, 1]);
  expect(model.calls).toHaveLength(calls);
  await demur(["dismiss", /[\da-f]{16}/.exec(run.stdout)?.[0] ?? "", "--branch", "feature"]);
  expect((await push(line("feature"))).code).toBe(0);
});

it("forgets nothing in a force push over a commit that it never fetched", async () => {
  const { repo, model, push, line } = await hookWorld();
  repo.commit(FLAWED);
  model.queue({ findings: [BLOCKER] });
  await push(line("feature"));
  repo.git("commit", "-q", "--amend", "-m", "Reworded");
  expect((await push(`HEAD ${repo.git("rev-parse", "HEAD")} refs/heads/elsewhere ${"1".repeat(40)}`)).code).toBe(1);
});

it("compares the default branch with what the remote has", async () => {
  const { repo, model, push, line } = await hookWorld();
  repo.git("checkout", "-q", "main");
  expect(await push(line("main"))).toMatchObject({ code: 0, stderr: expect.stringContaining("reviewing main whole") });
  const pushed = repo.git("rev-parse", "main");
  repo.commit(FLAWED);
  model.queue({ findings: [BLOCKER] });
  expect((await push(line("main", pushed))).code).toBe(1);
});

it.each([
  [
    "a remote of another name",
    "topic",
    (repo) => {
      repo.git("remote", "add", "upstream", "unused");
      repo.git("update-ref", "refs/remotes/upstream/main", "main");
    },
  ],
  ["a remote that has no name", "main", () => {}],
])("reads unpushed commits of the default branch that go to %s", async (_where, destination, prepare) => {
  const { repo, model, push } = await hookWorld();
  repo.git("checkout", "-q", "main");
  prepare(repo);
  const remote = destination === "main" ? repo.git("rev-parse", "main") : NONE;
  repo.commit(FLAWED);
  repo.git("checkout", "-qb", "topic");
  model.queue({ findings: [BLOCKER] });
  expect(
    (await push(`refs/heads/topic ${repo.git("rev-parse", "HEAD")} refs/heads/${destination} ${remote}`)).code,
  ).toBe(1);
});

it("lets deletions, tags, notes and an empty push pass", async () => {
  const { repo, model, push } = await hookWorld();
  const head = repo.commit(FLAWED);
  const others = ["refs/tags/v1", "refs/notes/commits"].map((ref) => `${ref} ${head} ${ref} ${NONE}`);
  expect(await push(`(delete) ${NONE} refs/heads/feature ${head}`, ...others)).toEqual({
    code: 0,
    stdout: "",
    stderr: "",
  });
  expect([(await push()).code, model.calls]).toEqual([0, []]);
});

it("says that it read nothing when it is told of no branch, unless all is pushed", async () => {
  const { repo, push } = await hookWorld();
  repo.git("update-ref", "refs/remotes/origin/main", "main");
  expect((await push()).stderr).toBe("");
  repo.commit(FLAWED);
  expect((await push()).stderr).toContain("nothing was reviewed");
});

it("takes the push from pre-commit's variables, which for a first push name no commit", async () => {
  const { repo, model, demur } = await hookWorld();
  repo.commit(FLAWED);
  repo.git("checkout", "-q", "main");
  model.queue({ findings: [BLOCKER] });
  const env = { PRE_COMMIT_LOCAL_BRANCH: "refs/heads/feature", PRE_COMMIT_REMOTE_BRANCH: "refs/heads/feature" };
  expect((await demur(["hook", "pre-push"], { env })).code).toBe(1);
});

it("does not pass what it cannot read", async () => {
  const { push } = await hookWorld();
  expect(await push("feature")).toMatchObject({ code: 2, stderr: expect.stringContaining("pre-push hook") });
});

it("reads a new branch without common history whole, and later compares it with the remote", async () => {
  const { repo, push, line } = await hookWorld();
  repo.git("checkout", "-q", "--orphan", "pages");
  const first = repo.commit({}, "Begin the site");
  expect(await push(line("pages"))).toMatchObject({ code: 0, stderr: expect.stringContaining("pages whole") });
  repo.commit({ "index.js": "show();\n" });
  expect(await push(line("pages", first))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("1 file read"),
  });
});

it("holds a repository's first push to the findings that are already open", async () => {
  const { repo, model, demur, push, line } = await hookWorld();
  repo.git("checkout", "-q", "main");
  repo.write(FLAWED);
  model.queue({ findings: [BLOCKER] });
  await demur(["review", "--remember", "--uncommitted"]);
  repo.commit();
  expect((await push(line("main"))).code).toBe(1);
});

it("reads a repository's first push whole, and after that only what is new", async () => {
  const { repo, model, push, line } = await hookWorld();
  repo.git("checkout", "-q", "main");
  repo.commit(FLAWED);
  repo.commit({ "b.ts": "b();\n" });
  model.queue({ findings: [BLOCKER] });
  expect([(await push(line("main"))).code, model.calls[0]?.text]).toEqual([1, expect.stringContaining("charge(")]);
  repo.commit({ "c.ts": "c();\n" });
  expect([(await push(line("main"))).code, model.calls.at(-1)?.text.includes("b();")]).toEqual([1, false]);
});
