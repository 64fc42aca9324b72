import { startGitHub, tokenOf } from "@demur/testkit/github";
import { startGitLab } from "@demur/testkit/gitlab";
import { expect, it, onTestFinished } from "vitest";
import { BLOCKER, createWorld, FLAWED } from "../world.fixture.js";

/** The blocked change 7, published by `command`. */
async function published(command) {
  const world = await createWorld();
  world.repo.commit(FLAWED);
  world.model.respond = ({ pass }) => pass === "review" && { findings: [BLOCKER] };
  const host = await (command === "pr" ? startGitHub : startGitLab)(world.repo);
  onTestFinished(() => host.close());
  world.repo.git("remote", "add", "origin", host.webUrl ?? "git@github.com:acme/shop.git");
  const env = { ...host.env, GH_TOKEN: tokenOf("grace") };
  await world.demur([command, "7", "--publish"], { env });
  world.model.calls.length = 0;
  return { ...world, host, stats: (...flags) => world.demur(["stats", ...flags], { env }) };
}

it.each([
  ["pr", "pull request"],
  ["mr", "merge request"],
])("adds up what demur %s left, with progress on stderr and no model", async (command, noun) => {
  const { stats, model } = await published(command);
  const { code, stdout, stderr } = await stats();
  expect([code, stderr, model.calls]).toEqual([0, `Read 0 of 1 ${noun}\nRead 1 of 1 ${noun}\n`, []]);
  expect(stdout).toContain(`It blocked 1 of 1 ${noun}`);
  expect((await stats("--format", "markdown")).stdout).toContain(`- **It blocked 1 of 1 ${noun} (100%)`);
  expect(JSON.parse((await stats("--format", "json")).stdout)).toMatchObject({ partial: false, blockers: { open: 1 } });
});

it("goes back 30 days, or as far as --since says", async () => {
  const { stats, host } = await published("pr");
  host.pull.updatedAt = new Date(Date.now() - 32 * 86_400_000).toISOString();
  expect((await stats()).stdout).toContain("No pull request was active then. Give an earlier date with --since.");
  for (const since of ["32d", host.pull.updatedAt.slice(0, 10), host.pull.updatedAt]) {
    expect((await stats("--since", since)).stdout).toContain("It blocked 1 of 1");
  }
});

it.each(["last week", "2026-02-30", "01/02/2026", "30", ""])("refuses --since %j", async (since) => {
  const { demur } = await createWorld();
  expect(await demur(["stats", "--since", since])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Give a date"),
  });
});

it("says what it needs in a clone without an origin", async () => {
  const { demur } = await createWorld();
  expect(await demur(["stats"])).toMatchObject({ code: 2, stderr: expect.stringContaining("no remote named origin") });
});

it("sends no token to an origin that may be neither host", async () => {
  const { demur, repo, host } = await published("pr");
  repo.git("remote", "set-url", "origin", `${host.env.GITHUB_SERVER_URL}/acme/shop.git`);
  host.requests.length = 0;
  const run = await demur(["stats"], { env: { GH_ENTERPRISE_TOKEN: tokenOf() } });
  expect([run.code, host.requests]).toEqual([2, []]);
  expect(run.stderr).toMatch(/GITHUB_SERVER_URL.*CI_SERVER_URL/);
});
