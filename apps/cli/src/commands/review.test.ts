import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { seeingFix } from "@demur/testkit/github";
import { describe, expect, it } from "vitest";
import { BLOCKER, createWorld, FLAWED } from "../world.fixture.js";

const JSON_FORMAT = ["--format", "json"];

describe("demur review", () => {
  it("exits 1 on a blocker in an uncommitted file, with the result on stdout and progress on stderr", async () => {
    const { repo, model, demur } = await createWorld();
    repo.write(FLAWED);
    model.queue({ findings: [BLOCKER] });
    const { code, stdout, stderr } = await demur(["review"]);
    expect(code).toBe(1);
    expect(stdout).toMatch(/^✗ Blocked by 1 finding/);
    expect(stdout).toContain("3 │ charge(order);");
    expect(stderr).toMatch(
      /^demur: reviewing feature from main \(\w{7}\), .*\n\[1\/1] review .*\n\[2\/2] verify .*\$0\.\d+ so far/,
    );
  });

  it.each([
    ["a range", ["main..HEAD"], "COMMITTED"],
    ["--staged", ["--staged"], "STAGED"],
  ])("reads only what %s names", async (_name, args, expected) => {
    const { repo, model, demur } = await createWorld();
    repo.commit({ "a.ts": "COMMITTED\n" });
    repo.write({ "b.ts": "STAGED\n", "c.ts": "UNTRACKED\n" });
    repo.git("add", "b.ts");
    expect((await demur(["review", ...args])).code).toBe(0);
    expect(model.calls[0]?.text.match(/COMMITTED|STAGED|UNTRACKED/g)).toEqual([expected]);
  });

  it("says so when there is nothing to review", async () => {
    const { demur } = await createWorld();
    expect(await demur(["review"])).toMatchObject({ code: 0, stdout: expect.stringContaining("No changes to review") });
  });

  it.each(["HEAD..main", "feature"])("points out that %s holds no commits", async (range) => {
    const { repo, demur } = await createWorld();
    repo.commit(FLAWED);
    expect((await demur(["review", range])).stdout).toContain("Name the base first");
  });

  it.each([
    ["fails", "", 2],
    ["passes where the gate allows it", '[gate]\nincomplete = "pass"', 0],
  ])("%s when a file is owed, and says why on stderr", async (_name, settings, exitCode) => {
    const { repo, model, demur } = await createWorld({}, settings);
    repo.commit(FLAWED);
    model.respond = () => ({ error: "No such model." });
    const { code, stdout, stderr } = await demur(["review", ...JSON_FORMAT]);
    expect([code, JSON.parse(stdout).verdict]).toEqual([exitCode, "incomplete"]);
    expect(stderr.match(/No such model/g)).toHaveLength(1);
  });

  it("names a missing key", async () => {
    const { repo, demur } = await createWorld();
    repo.commit(FLAWED);
    const run = await demur(["review"], { env: { MODEL_KEY: "" } });
    expect(run).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("MODEL_KEY") });
  });

  it("prices a dry run in every format, with no key and no call", async () => {
    const { repo, model, demur } = await createWorld();
    repo.commit(FLAWED);
    for (const format of ["text", "markdown", "json", "sarif"]) {
      const run = await demur(["review", "--dry-run", "--format", format], { env: { MODEL_KEY: "" } });
      expect(run).toMatchObject({ code: 0, stdout: expect.stringMatching(/about \$0\.\d+/) });
    }
    expect(model.calls).toEqual([]);
  });

  it("takes the price of an unknown model from flags", async () => {
    const { repo, demur } = await createWorld();
    repo.commit(FLAWED);
    const args = ["review", "--dry-run", "--model", "openai/unheard-of"];
    expect((await demur(args)).code).toBe(2);
    expect((await demur([...args, "--input-price", "1", "--output-price", "2"])).code).toBe(0);
  });

  it("keeps the GitHub token out of the prompt", async () => {
    const { repo, model, demur } = await createWorld();
    repo.commit({ "a.ts": "call('plain-words-as-a-token');\n" });
    await demur(["review"], { env: { GH_TOKEN: "plain-words-as-a-token" } });
    expect(model.calls[0]?.text).toContain("call(");
    expect(model.calls[0]?.text).not.toContain("plain-words");
  });

  it("writes JSON that a CI runner will not obey, and that parses to the same text", async () => {
    const { repo, model, demur } = await createWorld();
    repo.commit(FLAWED);
    model.queue({ findings: [{ ...BLOCKER, message: "See ##[error]this" }] });
    const { stdout } = await demur(["review", ...JSON_FORMAT]);
    expect(stdout).not.toContain("##[");
    expect(JSON.parse(stdout).findings[0].message).toBe("See ##[error]this");
  });

  it("uses colour on a terminal, unless NO_COLOR is set", async () => {
    const { demur } = await createWorld();
    expect((await demur(["review"], { typed: "" })).stdout).toContain("\u001b[");
    expect((await demur(["review"], { typed: "", env: { NO_COLOR: "1" } })).stdout).not.toContain("\u001b");
  });
});

describe("files of the working copy", () => {
  it("follows a guideline's link to a file of the repository, and to nothing else", async () => {
    const { repo, model, outside, demur } = await createWorld({ "docs/rules.md": "OLD", ".gitignore": ".env\n" });
    writeFileSync(join(outside, "notes"), "OUTSIDE");
    const links = { "AGENTS.md": { link: "docs/rules.md" }, "CLAUDE.md": { link: ".env" } };
    repo.commit(FLAWED);
    repo.write({ ...links, "REVIEW.md": { link: join(outside, "notes") }, "docs/rules.md": "RULES", ".env": "HIDDEN" });
    await demur(["review", "main..HEAD"]);
    expect(model.calls[0]?.text.match(/RULES|OUTSIDE|HIDDEN/g)).toEqual(["RULES"]);
  });

  it("follows the imports of a guideline file that git ignores, to no other ignored file", async () => {
    const { repo, model, demur } = await createWorld({ "docs/rules.md": "RULES", ".gitignore": "CLAUDE.md\n.env\n" });
    repo.commit(FLAWED);
    repo.write({ "CLAUDE.md": "PERSONAL @docs/rules.md @.env", ".env": "HIDDEN" });
    await demur(["review", "main..HEAD"]);
    expect(model.calls[0]?.text.match(/PERSONAL|RULES|HIDDEN/g)).toEqual(["PERSONAL", "RULES"]);
  });

  it("reads settings from outside the repository only when told to", async () => {
    const { repo, model, outside, demur } = await createWorld();
    const config = join(outside, "demur.toml");
    writeFileSync(config, model.settings);
    repo.write({ ".demur.toml": { link: config } });
    expect(await demur(["review", "main..HEAD"])).toMatchObject({ code: 2, stderr: expect.stringContaining("a link") });
    expect((await demur(["review", "main..HEAD", "--config", config])).code).toBe(0);
    expect((await demur(["review", "main..HEAD", "--config", "absent.toml"])).code).toBe(2);
  });
});

describe("saved state", () => {
  it("carries a blocker over an unrelated commit, and leaves uncommitted changes out", async () => {
    const { repo, model, outside, demur } = await createWorld();
    const args = ["review", "--state", join(outside, "new/folder/state"), ...JSON_FORMAT];
    repo.commit(FLAWED);
    model.queue({ findings: [BLOCKER] });
    await demur(args);
    repo.commit({ "b.ts": "b();\n" });
    repo.write({ "c.ts": "c();\n" });
    const { code, stdout } = await demur(args);
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      scope: { kind: "delta" },
      findings: [{ status: "carried" }],
      coverage: { reviewed: ["b.ts"] },
      notices: [expect.stringContaining("Uncommitted changes were left out")],
    });
    expect(readdirSync(join(outside, "new/folder"))).toEqual(["state", "state.backup"]);
  });

  it.each(["", "not a marker", "<!-- demur:state:v1 AAAA -->"])("treats %j as damage, and keeps it", async (text) => {
    const { outside, demur } = await createWorld();
    writeFileSync(join(outside, "state"), text);
    const { stdout } = await demur(["review", "--state", join(outside, "state"), ...JSON_FORMAT]);
    expect(JSON.parse(stdout).scope.reason).toBe("state-unusable");
    const files = readdirSync(outside).map((name) => readFileSync(join(outside, name), "utf8"));
    expect(files).toEqual([expect.stringMatching(/^<!-- demur:state:v1 [\w-]{20,} -->\n$/), files[0], text]);
  });

  it("spends nothing when the state could not be saved", async () => {
    const { repo, model, outside, demur } = await createWorld();
    repo.commit(FLAWED);
    mkdirSync(join(outside, "folder"));
    for (const path of [join(outside, "folder"), "pay.ts/state", ""]) {
      expect((await demur(["review", "--state", path])).code).toBe(2);
    }
    expect(model.calls).toEqual([]);
  });

  it("is not written by a dry run", async () => {
    const { repo, demur } = await createWorld();
    expect((await demur(["review", "--remember", "--dry-run"])).code).toBe(0);
    expect(existsSync(join(repo.dir, ".git/demur"))).toBe(false);
  });

  it("is remembered for each branch, in whichever work tree it is checked out", async () => {
    const { repo, model, outside, demur } = await createWorld();
    const branch = `fix/é/${"x".repeat(200)}`;
    repo.git("checkout", "-qb", branch);
    repo.commit(FLAWED);
    model.queue({ findings: [BLOCKER] });
    expect((await demur(["review", "--remember"])).code).toBe(1);
    repo.git("checkout", "-q", "feature");
    expect((await demur(["review", "--remember"])).code).toBe(0);
    expect((await demur(["review", `main..${branch}`, "--remember"])).code).toBe(1);
    repo.git("worktree", "add", "-q", join(outside, "tree"), branch);
    expect((await demur(["review", "--remember", "-C", join(outside, "tree")])).code).toBe(1);
  });

  it("cannot be remembered on a detached HEAD", async () => {
    const { repo, demur } = await createWorld();
    repo.git("checkout", "-q", "--detach");
    expect(await demur(["review", "--remember"])).toMatchObject({ code: 2, stderr: expect.stringMatching(/detached/) });
  });
});

describe("--uncommitted", () => {
  it("pays only for what changed, before and after a commit, and leaves the work as it was", async () => {
    const { repo, model, demur } = await createWorld();
    const review = async () =>
      JSON.parse((await demur(["review", "--remember", "--uncommitted", ...JSON_FORMAT])).stdout);
    repo.write({ ...FLAWED, "staged.ts": "staged();\n" });
    repo.git("add", "staged.ts");
    model.queue({ findings: [BLOCKER] });
    await review();
    repo.write({ "b.ts": "b();\n" });
    const carried = { scope: { kind: "delta" }, findings: [{ status: "carried", blocking: true }] };
    expect(await review()).toMatchObject({ ...carried, coverage: { reviewed: ["b.ts"] } });
    expect([repo.git("status", "--porcelain"), repo.git("stash", "list")]).toEqual([
      "A  staged.ts\n?? b.ts\n?? pay.ts",
      "",
    ]);
    repo.commit();
    expect(await review()).toMatchObject({ ...carried, spend: { run_usd: 0 } });
  });

  it("does not review its own state file", async () => {
    const { repo, demur } = await createWorld();
    const args = ["review", "--state", "state", "--uncommitted", ...JSON_FORMAT];
    repo.write(FLAWED);
    await demur(args);
    expect(JSON.parse((await demur(args)).stdout).coverage.reviewed).toEqual([]);
  });

  it("refuses a range that ends elsewhere", async () => {
    const { repo, demur } = await createWorld();
    repo.commit(FLAWED);
    const run = await demur(["review", "feature..main", "--uncommitted"]);
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("End the range at HEAD") });
  });
});

describe("--only", () => {
  it("reviews what matches, and says what it left", async () => {
    const { repo, demur } = await createWorld();
    repo.commit({ "api/a.ts": "a();\n", "web/b.ts": "b();\n", "c.py": "c()\n" });
    expect(
      JSON.parse((await demur(["review", "--only", "./web", "--only", "*.py", ...JSON_FORMAT])).stdout),
    ).toMatchObject({
      coverage: { reviewed: ["c.py", "web/b.ts"] },
      notices: [expect.stringContaining("2 of the 3")],
    });
    const mistyped = await demur(["review", "--only", "wbe/"]);
    expect(mistyped).toMatchObject({ code: 2, stderr: expect.stringContaining("matches no changed file") });
  });

  it.each([
    [".", ["app/[id]/p.tsx", "b.ts"]],
    ["app/[id]/p.tsx", ["app/[id]/p.tsx"]],
  ])("takes %s as people mean it", async (pattern, reviewed) => {
    const { repo, demur } = await createWorld();
    repo.commit({ "app/[id]/p.tsx": "a();\n", "b.ts": "b();\n" });
    const { stdout } = await demur(["review", "--only", pattern, ...JSON_FORMAT]);
    expect(JSON.parse(stdout).coverage.reviewed.sort()).toEqual(reviewed);
  });

  it("tells the model that the other files are there, and shows none of them", async () => {
    const { repo, model, demur } = await createWorld();
    repo.commit({ "api/orders.ts": "UNSEEN();\n", "web/b.ts": "b();\n" });
    await demur(["review", "--only", "web/"]);
    expect(model.calls[0]?.text).toContain("api/orders.ts (new; skipped)");
    expect(model.calls[0]?.text).not.toContain("UNSEEN");
  });

  it.each([["--remember"], ["--state", "state"]])("is refused with %s", async (...flags) => {
    const { demur } = await createWorld();
    expect((await demur(["review", "--only", "web/", ...flags])).code).toBe(2);
  });
});

describe("a fix in another file", () => {
  async function fixedElsewhere(names) {
    const { repo, model, demur } = await createWorld();
    const review = (...args) => demur(["review", "--remember", ...args]);
    repo.commit(FLAWED);
    model.queue({ findings: [BLOCKER] });
    expect((await review()).code).toBe(1);
    repo.commit({ "lib/charge.ts": "export const charge = once(send);\n" });
    model.respond = seeingFix("lib/charge.ts", "export const charge = once(send);", names);
    return { repo, review };
  }

  it("turns the review green when a pass names the finding", async () => {
    const { review } = await fixedElsewhere(true);
    expect(await review()).toMatchObject({ code: 0, stdout: expect.stringContaining("lib/charge.ts:1") });
  });

  it("otherwise does so with --fixed-in, which takes a path from the current folder too", async () => {
    const { repo, review } = await fixedElsewhere(false);
    expect(await review()).toMatchObject({ code: 1, stdout: expect.stringContaining("--fixed-in") });
    expect(await review("--fixed-in", "chrage.ts")).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("chrage.ts"),
    });
    expect((await review("-C", join(repo.dir, "lib"), "--fixed-in", "charge.ts")).code).toBe(0);
  });
});

it.each(["utf8", "utf16le"] as const)(
  "blocks on an untracked .env in %s, and sends no value of any",
  async (encoding) => {
    const long = `NOTE="first\r\n${"swordfish\r\n".repeat(12)}last"`;
    const saved = (text: string) => Buffer.from(`\uFEFFHOST=db.internal\r\n${text}`, encoding);
    const { repo, model, demur } = await createWorld({ ".env": saved(long) });
    repo.write({ ".env": saved(long.replace("last", "later")), ".env copy": saved("export PASSWORD='Tr0ub4dor-x9'") });
    const { code, stdout } = await demur(["review", "--format", "json"]);
    expect([code, JSON.parse(stdout).findings]).toMatchObject([1, [{ path: ".env copy", start_line: 2 }]]);
    expect(model.calls[0]?.text).toContain("export PASSWORD='[masked]'");
    expect(model.calls[0]?.text + stdout).not.toMatch(/db\.internal|swordfish|Tr0ub4dor|later"/);
  },
);
