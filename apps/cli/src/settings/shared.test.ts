import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseSettings } from "@demur/engine";
import { startGitHub, tokenOf } from "@demur/testkit/github";
import { startGitLab } from "@demur/testkit/gitlab";
import { startModelServer } from "@demur/testkit/models";
import { describe, expect, it, onTestFinished } from "vitest";
import { createWorld, FLAWED } from "../world.fixture.js";

/** Only the shared settings name the provider and the model. */
async function organisation() {
  const world = await createWorld({ ".demur.toml": null });
  world.env.DEMUR_SETTINGS = world.model.settings;
  world.repo.commit(FLAWED);
  return world;
}

describe("shared settings", () => {
  it.each([["review"], ["review", "--config", "own.toml"], ["hook", "pre-push"], ["doctor"]])(
    "give %s its model, with no agreement",
    async (...args) => {
      const { demur, repo, model } = await organisation();
      repo.commit({ "own.toml": "models.deep.input_price = 1\n" });
      const piped = `refs/heads/feature ${repo.git("rev-parse", "HEAD")} refs/heads/feature ${"0".repeat(40)}\n`;
      expect([(await demur(args, { piped })).code, model.calls.length]).toEqual([0, 1]);
    },
  );

  it.each([
    ["pr", (repo) => startGitHub(repo), (host) => `${host.env.GITHUB_SERVER_URL}/acme/shop/pull/7`],
    ["mr", (repo) => startGitLab(repo), (host) => `${host.webUrl}/-/merge_requests/7`],
  ])("give %s its model, with no agreement", async (command, startHost, urlOn) => {
    const { demur, repo, model } = await organisation();
    const host = await startHost(repo);
    onTestFinished(() => host.close());
    const env = { ...host.env, GH_TOKEN: tokenOf("grace") };
    expect([(await demur([command, urlOn(host)], { env })).code, model.calls.length]).toEqual([0, 1]);
    const broken = await demur(["state", urlOn(host)], { env: { ...env, DEMUR_SETTINGS: "profil = 1" } });
    expect(broken.stderr).toContain("DEMUR_SETTINGS, line 1");
  });

  it.each([["backtest"], ["context", "file:pay.ts"], ["trust"], ["init"]])("are read by %s", async (...args) => {
    const { demur } = await organisation();
    const run = await demur(args, { env: { DEMUR_SETTINGS: "profil = 1" } });
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("DEMUR_SETTINGS, line 1") });
  });
});

describe("a file that touches a shared provider", () => {
  it("needs an agreement to send the shared key elsewhere", async () => {
    const { demur, repo } = await organisation();
    const theirs = await startModelServer({ open: true });
    onTestFinished(() => theirs.close());
    repo.commit({ ".demur.toml": `providers.loopback.base_url = "${theirs.url}"\n` });
    expect(await demur(["review"])).toMatchObject({ code: 2, stderr: expect.stringContaining("MODEL_KEY") });
    const doctor = await demur(["doctor"]);
    expect(doctor.code).toBe(2);
    expect(doctor.stdout).toMatch(/key_env = "MODEL_KEY" \(DEMUR_SETTINGS/);
    expect(doctor.stdout).toMatch(/base_url = .* \(\.demur\.toml, line 1\)/);
    expect(theirs.calls).toEqual([]);
    await demur(["trust", "--yes"]);
    expect([(await demur(["review"])).code, theirs.calls.length]).toEqual([0, 1]);
  });

  it.each([
    ["providers.loopback.timeout_s = 9", 0],
    ['models.deep.extra_body.api_base = "elsewhere"', 2],
  ])("with %s exits %i", async (line, code) => {
    const { demur, repo } = await organisation();
    repo.commit({ ".demur.toml": line });
    expect((await demur(["review"])).code).toBe(code);
  });

  it("needs none to complete a shared model", async () => {
    const { demur, repo, env } = await organisation();
    env.DEMUR_SETTINGS = env.DEMUR_SETTINGS.replace(/name = .*/, "");
    repo.commit({ ".demur.toml": 'models.deep.name = "test-model"' });
    expect((await demur(["review"])).code).toBe(0);
  });
});

describe("demur doctor", () => {
  it("says where each value came from", async () => {
    const { demur, repo } = await organisation();
    repo.commit({ ".demur.toml": "[limits]\ncomments = 3\n" });
    const doctor = (...args) =>
      demur(["doctor", "--dry-run", "--input-price", "2", ...args], { env: { DEMUR_PROFILE: "deep" } });
    const { stdout } = await doctor();
    for (const line of [
      "models.deep.input_price = 2 (--input-price)",
      'profile = "deep" (DEMUR_PROFILE)',
      "limits.comments = 3 (.demur.toml, line 2)",
      'models.deep.name = "test-model" (DEMUR_SETTINGS, line 8)',
    ]) {
      expect(stdout).toContain(line);
    }
    const { values } = JSON.parse((await doctor("--format", "json")).stdout).checks[1];
    expect(values).toContainEqual({ key: "limits.comments", value: 3, source: ".demur.toml", line: 2 });
  });

  it.each(["text", "json"])("prints no secret as %s", async (format) => {
    const { demur, env } = await organisation();
    env.DEMUR_SETTINGS += `[providers.spare]
      base_url = "https://me:hunter2@llm.example.com/hunter2hunter2hunter2hunter2/v1?k=hunter2"
      extra_headers = { x-team = "hunter2" }
      extra_body = { auth = { word = "hunter2" } }`;
    const { stdout } = await demur(["doctor", "--dry-run", "--format", format]);
    expect(stdout).toContain("https://llm.example.com/[masked]/v1?[masked]");
    expect(stdout).not.toContain("hunter2");
  });
});

describe("demur init", () => {
  const LATER = 'profile = "quick"\nbudget.per_pr_usd = 1\nignore.paths = ["a"]\nblock_on.severities = []\n';

  it("overrides nothing that an organisation chose, or will choose, and passes the shared model's key", async () => {
    const { demur, repo, env } = await organisation();
    env.DEMUR_SETTINGS += "[retrieval]\nenabled = false\n";
    expect((await demur(["init"], { typed: "ollama/not-asked-for\n" })).code).toBe(0);
    const read = (path) => readFileSync(join(repo.dir, path), "utf8");
    const shared = [{ source: "shared", text: LATER + env.DEMUR_SETTINGS }];
    const { origins } = parseSettings(read(".demur.toml"), { overrides: { shared } });
    expect(origins.flatMap(({ source, path }) => (source === "shared" ? [] : path.join(".")))).toEqual([
      "scope.reuse_after_rewrite",
      "gate.request_changes",
    ]);
    expect(read(".github/workflows/demur.yml")).toContain("secrets.MODEL_KEY");
  });
});
