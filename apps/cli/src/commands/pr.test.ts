import { startGitHub, tokenOf } from "@demur/testkit/github";
import { expect, it, onTestFinished } from "vitest";
import { BLOCKER, createWorld, FLAWED } from "../world.fixture.js";

async function hostedWorld() {
  const world = await createWorld();
  world.repo.commit(FLAWED);
  world.model.respond = ({ pass }) => pass === "review" && { findings: [BLOCKER] };
  const github = await startGitHub(world.repo);
  onTestFinished(() => github.close());
  world.repo.git("remote", "add", "origin", "git@github.com:acme/shop.git");
  const env = { ...github.env, GH_TOKEN: tokenOf("grace") };
  return { ...world, github, env, url: `${env.GITHUB_SERVER_URL}/acme/shop/pull/7` };
}

it("posts only with --publish, after which the pull request has state", async () => {
  const { demur, github, env } = await hostedWorld();
  expect((await demur(["pr", "7"], { env })).code).toBe(1);
  expect(github.pull.reviews).toEqual([]);
  expect((await demur(["pr", "7", "--publish"], { env })).code).toBe(1);
  expect(github.pull.reviews).toHaveLength(1);

  for (const thread of github.pull.threads) thread.resolvedBy = "grace";
  expect(JSON.parse((await demur(["state", "7", "--format", "json"], { env })).stdout)).toMatchObject({
    source: "acme/shop#7",
    findings: [{ status: "dismissed", message: BLOCKER.message }],
  });
});

it("takes a URL outside any clone, and neither calls nor posts on a dry run", async () => {
  const { demur, github, model, outside, env, url } = await hostedWorld();
  const run = await demur(["pr", url, "--dry-run", "--publish", "-C", outside], { env });
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining("pay.ts") });
  expect([model.calls, github.pull.reviews]).toEqual([[], []]);
});

it("sends no token to a host that only a URL names", async () => {
  const { demur, github, url } = await hostedWorld();
  const run = await demur(["pr", url], { env: { GITHUB_TOKEN: tokenOf(), GH_ENTERPRISE_TOKEN: tokenOf() } });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("GITHUB_SERVER_URL") });
  expect(github.requests).toEqual([]);
});

it("exits 2 when the review cannot be posted, and still prints it", async () => {
  const { demur, github, env } = await hostedWorld();
  github.writable.clear();
  const run = await demur(["pr", "7", "--publish"], { env });
  expect(run).toMatchObject({ code: 2, stdout: expect.stringContaining(BLOCKER.message) });
});
