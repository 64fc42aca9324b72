import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT_BOT, startGitLab } from "@demur/testkit/gitlab";
import { describe, expect, it, onTestFinished } from "vitest";
import { BLOCKER, createWorld, FLAWED } from "../world.fixture.js";

async function hostedWorld() {
  const world = await createWorld();
  world.repo.commit(FLAWED);
  world.model.respond = ({ pass }) => pass === "review" && { findings: [BLOCKER] };
  const gitlab = await startGitLab(world.repo, { prefix: "/lab", project: "acme/web/shop" });
  onTestFinished(() => gitlab.close());
  world.repo.git("remote", "add", "origin", `${gitlab.webUrl}.git`);
  return { ...world, gitlab, mergeRequest: gitlab.mergeRequest, env: gitlab.env };
}

describe("demur mr", () => {
  it("needs neither an argument nor a clone in a pipeline, and says in the log why it fails", async () => {
    const { demur, gitlab, mergeRequest, outside } = await hostedWorld();
    const env = { ...gitlab.env, ...gitlab.pipelineEnv() };
    const run = await demur(["mr", "--publish", "--format", "codequality", "-C", outside], { env });
    expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining(BLOCKER.message) });
    expect(JSON.parse(run.stdout)).toMatchObject([{ location: { path: "pay.ts", lines: { begin: 3 } } }]);
    expect(run.stderr).toContain(`/-/merge_requests/7#note_${mergeRequest.loneNotes[0].id}`);
  });

  it("posts only with --publish, after which the merge request has state", async () => {
    const { demur, gitlab, mergeRequest, env } = await hostedWorld();
    const url = `${gitlab.webUrl}/-/merge_requests/7`;
    expect((await demur(["mr", "7"], { env })).code).toBe(1);
    expect((await demur(["mr", url, "--dry-run", "--publish"], { env })).code).toBe(0);
    expect(mergeRequest.discussions).toEqual([]);
    expect((await demur(["mr", url, "--publish"], { env })).code).toBe(1);

    mergeRequest.setResolved(mergeRequest.threads[0], "grace");
    for (const target of ["7", "!7", url]) {
      expect(JSON.parse((await demur(["state", target, "--format", "json"], { env })).stdout)).toMatchObject({
        source: "acme/web/shop!7",
        findings: [{ status: "dismissed", message: BLOCKER.message }],
      });
    }
  });

  it("lets a local review go on from the merge request's", async () => {
    const { repo, model, demur, mergeRequest, env } = await hostedWorld();
    await demur(["mr", "7", "--publish"], { env });
    mergeRequest.setResolved(mergeRequest.threads[0], "grace");
    model.respond = () => undefined;
    repo.write({ "b.ts": "b();\n" });
    const run = await demur(["review", "--from-pr", "7", "--uncommitted", "--format", "json"], { env });
    expect([run.code, JSON.parse(run.stdout)]).toMatchObject([
      0,
      { findings: [{ status: "dismissed" }], coverage: { reviewed: ["b.ts"] } },
    ]);
  });

  it("does not pass because the merge request is closed", async () => {
    const { demur, mergeRequest, env } = await hostedWorld();
    mergeRequest.state = "closed";
    const run = await demur(["mr", "7", "--publish"], { env });
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("acme/web/shop!7 is closed") });
  });

  it("passes a job that is retried after the merge, and no one else's run", async () => {
    const { demur, gitlab, mergeRequest, env } = await hostedWorld();
    mergeRequest.state = "merged";
    const job = await demur(["mr", "--publish", "--format", "codequality"], {
      env: { ...env, ...gitlab.pipelineEnv() },
    });
    expect([job.code, JSON.parse(job.stdout), mergeRequest.discussions]).toEqual([0, [], []]);
    expect((await demur(["mr", "7", "--publish"], { env })).code).toBe(2);
  });
});

describe("demur init on GitLab", () => {
  it("writes the job in place of the workflow", async () => {
    const { demur, repo } = await createWorld();
    repo.git("remote", "add", "origin", "git@gitlab.com:acme/shop.git");
    const run = await demur(["init", "--source", "git+https://git.example.com/tools/demur.git#v1"]);
    expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining("GITLAB_TOKEN") });
    expect(repo.git("status", "--porcelain")).toBe("?? .gitlab-ci.yml");
    expect(readFileSync(join(repo.dir, ".gitlab-ci.yml"), "utf8")).toContain("git.example.com/tools/demur.git#v1");
    expect((await demur(["init"])).stdout).not.toContain("demur mr");
  });

  it("prints the manual's job where there is a pipeline already", async () => {
    const { demur, repo } = await createWorld({ ".gitlab-ci.yml": "test:\n  script: make\n" });
    const manual = readFileSync(new URL("../../../../docs/gitlab.md", import.meta.url), "utf8");
    expect((await demur(["init", "--gitlab"])).stdout).toContain(/```yaml\n(.+?)```/s.exec(manual)[1]);
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  it.each([
    ["stages: [build, test, deploy]\n", "test"],
    ["\ufeffstages:\r\n  - build\r\n  - 'unit tests' # ours\r\n  - .post\r\n", "unit tests"],
    ["spec:\n  inputs: {}\n---\nstages: [check]\nlint:\n  script: !reference [.a, script]\n", "check"],
    ["stages: [\n", "test"],
  ])("gives the job a stage that %j has", async (pipeline, stage) => {
    const { demur } = await createWorld({ ".gitlab-ci.yml": pipeline });
    expect((await demur(["init", "--gitlab"])).stdout).toContain(`  stage: "${stage}"\n`);
  });
});

it.each([
  ["a token that will do", () => {}, "ok", `${PROJECT_BOT}: Developer in acme/web/shop, scopes api`],
  ["a read-only token", ({ gitlab }) => Object.assign(gitlab, { scopes: ["read_api"] }), "failed", "api scope"],
  ["a Reporter's", ({ mergeRequest }) => mergeRequest.accounts.levels.set(PROJECT_BOT, 20), "failed", "Developer role"],
  ["a refused one", ({ env }) => Object.assign(env, { GITLAB_TOKEN: "expired" }), "failed", "401"],
  ["none", ({ env }) => Object.assign(env, { GITLAB_TOKEN: "" }), "warning", "not set"],
])("demur doctor judges %s", async (_token, arrange, status, detail) => {
  const world = await hostedWorld();
  arrange(world);
  const { stdout } = await world.demur(["doctor", "--dry-run", "--format", "json"], { env: world.env });
  expect(JSON.parse(stdout).checks).toContainEqual({ name: "gitlab", status, detail: expect.stringContaining(detail) });
});
