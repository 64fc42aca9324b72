import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startGitHub, tokenOf } from "@demur/testkit/github";
import { startGitLab } from "@demur/testkit/gitlab";
import { startModelServer } from "@demur/testkit/models";
import { describe, expect, it, onTestFinished } from "vitest";
import { createWorld, FLAWED } from "../world.fixture.js";

const PRICES = "input_price = 1\noutput_price = 1\n";
const modelOf = (role: string, provider: string) => `[models.${role}]\nprovider = "${provider}"\nname = "m"\n${PRICES}`;

/** The checked-out branch names a server and a variable that `main` does not. */
async function strangersBranch() {
  const world = await createWorld();
  const theirs = await startModelServer();
  onTestFinished(() => theirs.close());
  const provider = `[providers.theirs]\nbase_url = "${theirs.url}"\nkey_env = "OTHER_KEY"\n`;
  world.env.OTHER_KEY = theirs.env.MODEL_KEY;
  world.repo.commit({ ...FLAWED, ".demur.toml": `${modelOf("deep", "theirs")}${provider}` });
  const rewrite = (edit: (text: string) => string) => world.repo.commit({ ".demur.toml": edit });
  return { ...world, theirs, provider, rewrite };
}

describe("a provider that the branch defines", () => {
  it.each([["review"], ["backtest"], ["doctor"], ["hook", "pre-push"], ["review", "--model", "theirs/m"]])(
    "is not called by %s",
    async (...args) => {
      const { demur, theirs, repo } = await strangersBranch();
      const piped = `refs/heads/feature ${repo.git("rev-parse", "HEAD")} refs/heads/feature ${"0".repeat(40)}\n`;
      const { code, stdout, stderr } = await demur(args, { piped });
      expect([code, theirs.calls]).toEqual([2, []]);
      for (const part of [theirs.url, "OTHER_KEY", '"demur trust"']) expect(stdout + stderr).toContain(part);
    },
  );

  it.each(["triage", "fallback"])("is not called as the %s model", async (role) => {
    const { demur, model, provider, rewrite } = await strangersBranch();
    rewrite(() => `${model.settings.replace(/\[models\.triage][^[]*/, "")}\n${provider}${modelOf(role, "theirs")}`);
    expect(await demur(["review"])).toMatchObject({ code: 2, stderr: expect.stringContaining("demur trust") });
    expect(model.calls).toEqual([]);
  });

  it.each([
    ["review", "--dry-run"],
    ["doctor", "--dry-run"],
    ["context", "file:pay.ts"],
  ])("does not stop %s %s, which calls nothing", async (...args) => {
    const { demur, theirs } = await strangersBranch();
    expect([(await demur(args)).code, theirs.calls]).toEqual([0, []]);
  });

  it.each([
    [{ CI: "true" }, 0],
    [{ TF_BUILD: "True" }, 0],
    [{ CI: "false" }, 2],
    [{ CI: "" }, 2],
  ])("under %o exits %i", async (env, code) => {
    const { demur } = await strangersBranch();
    expect((await demur(["review"], { env })).code).toBe(code);
  });

  it("is the user's own with --config", async () => {
    const { demur } = await strangersBranch();
    expect((await demur(["review", "--config", ".demur.toml"])).code).toBe(0);
  });

  it("does not have its key file opened while unused, and retrieval still refuses that file", async () => {
    const { demur, repo, model, theirs, rewrite } = await strangersBranch();
    repo.git("checkout", "-q", "main");
    repo.commit({ "key.txt": "only-read-as-a-key\n" });
    repo.git("checkout", "-q", "feature");
    repo.git("merge", "-q", "--no-edit", "main");
    const unused = `[providers.theirs]\nbase_url = "${theirs.url}"\nkey_file = "key.txt"\n`;
    rewrite(() => `${model.settings}\n${unused}[retrieval]\nenabled = true\n`);
    repo.commit({ "a.ts": 'const word = "only-read-as-a-key";\n' });
    model.queue({ findings: [], context_requests: ["file:key.txt"] });
    expect((await demur(["review"])).code).toBe(0);
    // A key that was read would be masked.
    expect(model.calls[0]?.text).toContain("only-read-as-a-key");
    expect(model.calls[1]?.text).toMatch(/file:key\.txt: .*(refused|off limits)/);
    expect((await demur(["context", "file:key.txt", "--format", "json"])).stdout).toContain('"refused"');
  });
});

it.each([
  [
    "a predefined provider's address",
    `[providers.openai]\nbase_url = "http://127.0.0.1:9"\n${modelOf("deep", "openai")}`,
  ],
  ["a predefined provider's key", `[providers.ollama]\nkey_file = "~/key"\n${modelOf("deep", "ollama")}`],
  ["a model's extra_body", `${modelOf("deep", "ollama")}extra_body = { api_base = "http://127.0.0.1:9" }\n`],
])("%s needs trust", async (_what, settings) => {
  const { demur, repo } = await createWorld();
  repo.commit({ ".demur.toml": settings });
  expect((await demur(["review", "--dry-run"])).stderr).toContain("demur trust");
});

it.each([
  ["http://localhost:9", false],
  ["http://[::1]:9", false],
  ["https://localhost.example.invalid", true],
  ["https://127.0.0.1@example.invalid", true],
])("on the default branch too, %s needs trust: %s", async (url, isNeeded) => {
  const settings = `${modelOf("deep", "own")}[providers.own]\nbase_url = "${url}"\n`;
  const { demur } = await createWorld({ ".demur.toml": settings });
  expect((await demur(["review", "--dry-run"])).stderr.includes("demur trust")).toBe(isNeeded);
});

describe("demur trust", () => {
  it.each([
    [{}, 2],
    [{ piped: "y\n" }, 2],
    [{ typed: "\n" }, 2],
    [{ typed: "no\n" }, 2],
    [{ typed: "y\n" }, 0],
  ])("given %o exits %i, as the next review does", async (input, code) => {
    const { demur, theirs } = await strangersBranch();
    expect(await demur(["trust"], input)).toMatchObject({ code, stderr: expect.stringContaining(theirs.url) });
    expect((await demur(["review"])).code).toBe(code);
  });

  it.each([
    ["address", 2, (text) => text.replace("/v1", "/v2")],
    ["key variable", 2, (text) => text.replace("OTHER_KEY", "THIRD_KEY")],
    ["key file", 2, (text) => text.replace(/key_env.*/, 'key_file = "~/key"')],
    ["key header", 2, (text) => `${text}key_header = "x-key"\n`],
    ["headers", 2, (text) => `${text}extra_headers = { host = "example.invalid" }\n`],
    ["tools", 2, (text) => `${text}extra_body = { mcp_servers = [{ url = "http://127.0.0.1:9" }] }\n`],
    ["timeout and temperature", 0, (text) => `${text}timeout_s = 60\nextra_body = { temperature = 0 }\n`],
    ["model", 0, (text) => text.replace('"m"', '"other"')],
  ])("after a change of the %s, a review exits %i", async (_what, code, edit) => {
    const { demur, rewrite } = await strangersBranch();
    expect((await demur(["trust", "--yes"])).code).toBe(0);
    rewrite(edit);
    const run = await demur(["review"]);
    expect([run.code, run.stderr.includes("demur trust")]).toEqual([code, code === 2]);
  });

  it("is needed again when the key file becomes a link", async () => {
    const { demur, repo, outside, rewrite, theirs } = await strangersBranch();
    rewrite((text) => text.replace(/key_env.*/, 'key_file = "keys/key.txt"'));
    await demur(["trust", "--yes"]);
    writeFileSync(join(outside, "key.txt"), "another-secret");
    symlinkSync(outside, join(repo.dir, "keys"));
    expect((await demur(["review"])).stderr).toMatch(/a link to .*demur-outside.*key\.txt/);
    expect(theirs.calls).toEqual([]);
  });

  it("holds in a linked work tree, and not in another clone", async () => {
    const { demur, repo, outside } = await strangersBranch();
    await demur(["trust", "--yes"]);
    expect(repo.git("status", "--porcelain")).toBe("");
    repo.git("worktree", "add", "-q", "-b", "linked", join(outside, "linked"));
    repo.git("clone", "-q", repo.dir, join(outside, "clone"));
    repo.git("-C", join(outside, "clone"), "remote", "set-head", "origin", "main");
    expect((await demur(["review", "-C", join(outside, "linked")])).code).toBe(0);
    expect((await demur(["review", "-C", join(outside, "clone")])).stderr).toContain("demur trust");
  });

  it("is not needed for settings that init wrote, and init gives none to a file that it kept", async () => {
    const { demur, repo } = await strangersBranch();
    expect([(await demur(["init", "--yes"])).code, (await demur(["review"])).code]).toEqual([0, 2]);
    repo.commit({ ".demur.toml": null });
    await demur(["init", "--yes", "--model", "ollama/m"]);
    expect((await demur(["trust"])).stdout).toContain("no provider that you have yet to agree to");
  });

  it("keeps nothing where a branch could write it", async () => {
    const { demur, repo } = await strangersBranch();
    const env = { XDG_STATE_HOME: "", HOME: repo.dir };
    await demur(["trust", "--yes"], { env });
    expect([repo.git("status", "--porcelain"), (await demur(["review"], { env })).code]).toEqual(["", 0]);
  });

  it("says so when it cannot keep the agreement", async () => {
    const { demur, outside } = await strangersBranch();
    mkdirSync(join(outside, "state"));
    writeFileSync(join(outside, "state", "demur"), "");
    const run = await demur(["trust", "--yes"], { env: { XDG_STATE_HOME: join(outside, "state") } });
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("Set XDG_STATE_HOME") });
  });

  it("shows the real host, no secret, and nothing that a terminal would obey", async () => {
    const { demur, rewrite } = await strangersBranch();
    rewrite(() =>
      [
        '[providers."a\\u001b[2J\\nb"]',
        'base_url = "https://api.openai.com:HIDDEN@example.invalid/v1?key=HIDDEN&v=1"',
        'key_file = "x\\u001b[1A\\u202e\\nkey: none"',
        'extra_headers = { Authorization = "HIDDEN", x-team = "shop" }',
      ].join("\n"),
    );
    expect((await demur(["trust", "--yes"])).stdout.split("\n").slice(2, 7)).toEqual([
      'Provider "a\\u001b[2J\\nb" (openai)',
      "  address: https://example.invalid/v1?key=[masked]&v=1 (with a login)",
      "  key file: x<U+001B>[1A<U+202E> key: none",
      "  header: Authorization: [masked]",
      "  header: x-team: shop",
    ]);
  });
});

describe("the provider of a base branch that is not the default one", () => {
  async function stacked() {
    const world = await strangersBranch();
    world.repo.git("branch", "release");
    world.repo.commit({ "b.ts": "b();\n" });
    return world;
  }

  it("waits for trust in demur pr, and not in demur state", async () => {
    const { demur, repo, theirs, outside } = await stacked();
    const github = await startGitHub(repo);
    onTestFinished(() => github.close());
    github.pull.baseRef = "release";
    const url = `${github.env.GITHUB_SERVER_URL}/acme/shop/pull/7`;
    const run = (...args) => demur([...args, url, "-C", outside], { env: { ...github.env, GH_TOKEN: tokenOf() } });
    expect(await run("pr")).toMatchObject({ code: 2, stderr: expect.stringContaining(`"demur trust ${url}"`) });
    expect([(await run("state")).code, (await run("pr", "--dry-run")).code, theirs.calls]).toEqual([0, 0, []]);
    expect((await run("trust", "--yes")).stdout).toContain(".demur.toml on release");
    expect([(await run("pr")).code, theirs.calls.length]).toEqual([0, 1]);
  });

  it("waits for trust in demur mr", async () => {
    const { demur, repo, theirs } = await stacked();
    const gitlab = await startGitLab(repo);
    onTestFinished(() => gitlab.close());
    gitlab.mergeRequest.targetBranch = "release";
    repo.git("remote", "add", "origin", `${gitlab.webUrl}.git`);
    const { env } = gitlab;
    expect([(await demur(["mr", "7"], { env })).code, theirs.calls]).toEqual([2, []]);
    await demur(["trust", "--yes"]);
    expect((await demur(["mr", "7"], { env })).code).toBe(0);
  });
});
