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

it("lets a local review go on from the pull request's, again and again", async () => {
  const { repo, model, demur, github, env } = await hostedWorld();
  await demur(["pr", "7", "--publish"], { env });
  model.respond = () => undefined;
  const review = async () =>
    JSON.parse((await demur(["review", "--from-pr", "7", "--uncommitted", "--format", "json"], { env })).stdout);
  repo.write({ "b.ts": "b();\n" });
  expect(await review()).toMatchObject({ findings: [{ status: "carried" }], coverage: { reviewed: ["b.ts"] } });
  github.pull.threads[0].resolvedBy = "grace";
  expect(await review()).toMatchObject({
    verdict: "approve",
    findings: [{ status: "dismissed" }],
    spend: { run_usd: 0 },
  });
  expect([(await demur(["review", "--remember", "--uncommitted"])).code, github.pull.reviews.length]).toEqual([0, 1]);
});

it("takes nothing from a pull request whose work the branch does not hold", async () => {
  const { repo, model, demur, env } = await hostedWorld();
  await demur(["pr", "7", "--publish"], { env });
  model.respond = () => undefined;
  repo.git("checkout", "-qb", "other", "main");
  repo.commit({ "b.ts": "b();\n" });
  expect(await demur(["review", "--from-pr", "7"], { env })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("does not hold the work of #7"),
  });
});

it("sets the status with --status, but only together with --publish, and never leaves it pending", async () => {
  const { demur, github, env } = await hostedWorld();
  const shown = () => github.pull.statuses.map(({ state }) => state);
  expect(await demur(["pr", "7", "--status"], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--publish"),
  });
  expect(github.requests).toEqual([]);

  expect((await demur(["pr", "7", "--publish", "--status"], { env })).code).toBe(1);
  github.pull.threads[0].resolvedBy = "grace";
  expect((await demur(["pr", "7", "--publish", "--status"], { env })).code).toBe(0);
  github.intercept = ({ path }, proceed) => (path === "/graphql" ? { status: 403, body: {} } : proceed());
  expect((await demur(["pr", "7", "--publish", "--status"], { env })).code).toBe(2);
  expect(shown()).toEqual(["pending", "failure", "pending", "success", "pending", "error"]);
});

it.each([
  ["a link with /pulls/", "https://code.example/acme/shop/pulls/7", "git@code.example:acme/shop.git", {}],
  ["GITEA_SERVER_URL", "7", "git@ssh.example:acme/shop.git", { GITEA_SERVER_URL: "https://code.example" }],
])("knows a Gitea by %s, and sends it no other host's token", async (_by, target, origin, variables) => {
  const { repo, demur } = await createWorld();
  repo.git("remote", "add", "origin", origin);
  const run = await demur(["pr", target], { env: { ...variables, GITHUB_TOKEN: tokenOf() } });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("GITEA_TOKEN is not set") });
});

it("stays with GitHub for its origin, whatever Gitea the environment names", async () => {
  const { repo, demur, env } = await hostedWorld();
  repo.git("remote", "set-url", "origin", `${env.GITHUB_SERVER_URL}/acme/shop.git`);
  expect((await demur(["pr", "7"], { env: { ...env, GITEA_SERVER_URL: "https://code.example" } })).code).toBe(1);
});

it.each([
  ["7", "git@code.example:acme/shop.git", "If it is a Gitea or a Forgejo, set GITEA_SERVER_URL=https://code.example"],
  ["https://github.com/acme/shop/pulls/7", "git@github.com:acme/shop.git", "GITEA_TOKEN was not sent there"],
])("with only GITEA_TOKEN, says what is wrong with %s in a clone of %s", async (target, origin, advice) => {
  const { repo, demur } = await createWorld();
  repo.git("remote", "add", "origin", origin);
  const run = await demur(["pr", target], { env: { GITEA_TOKEN: "token" } });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining(advice) });
});

it("lets [skip] hold a draft when it is the gate, and reviews the draft otherwise", async () => {
  const { demur, github, model, env } = await hostedWorld();
  github.pull.draft = true;
  const skipping = { env: { ...env, DEMUR_SETTINGS: "skip.drafts = true" } };
  await demur(["pr", "7", "--publish", "--status"], skipping);
  expect([model.calls, github.pull.statuses.at(-1).state]).toEqual([[], "pending"]);
  expect((await demur(["pr", "7", "--publish"], skipping)).code).toBe(1);
});

it("names the login whose reviews it does not count", async () => {
  const { demur, env } = await hostedWorld();
  await demur(["pr", "7", "--publish"], { env });
  const { stdout } = await demur(["state", "7"], { env: { ...env, GH_TOKEN: tokenOf("ada") } });
  expect(stdout).toMatch(/Reviews by grace are not counted.*state\.trusted/s);
});
