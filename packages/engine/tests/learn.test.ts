import { describe, expect, it } from "vitest";
import { estimateLearning, learn, parseSettings, withRules } from "../src/index.js";
import { MemoryRepository, REJECTED, scriptedModel } from "./kit/index.js";
import { refusing } from "./kit/scripted-model.js";

const TOKEN = ["ghp", "R4nd0mT0k3nV4lu3x9Qz7Lm2Kp8Wb5Yc1Hs6"].join("_");
const idOf = (number) => String(number).padStart(16, "a");

function dismissed(number, path = "jobs/b.ts", { finding = {}, ...rest } = {}) {
  const pull = { name: `#${number}`, url: `https://forge.test/acme/shop/pull/${number}` };
  return {
    finding: { fingerprint: idOf(number), source: "model", path, start: 3, end: 3, message: "Unchecked", ...finding },
    ...{
      by: "maintainer",
      reason: `Only cron calls this (${number}).`,
      url: `${pull.url}#discussion_r${number}`,
      pull,
    },
    ...rest,
  };
}

function rule(fields = {}) {
  return { match: ["jobs/"], instruction: "Only cron calls jobs.", sources: [idOf(1)], ...fields };
}

/** The model proposes `rules`, unless `script` gives another reply. */
async function learning(dismissals, options = {}) {
  const { rules = [], files = {}, settings = "", script, contextWindow, models, run = learn, ...request } = options;
  const repository = new MemoryRepository();
  const base = repository.commit([], { "README.md": "shop\n", ...files });
  const calls = [];
  const modelOf = (name) => ({
    ...scriptedModel(name, 10, (call, answer) => {
      calls.push(call);
      answer.rules = rules;
      return script?.(call, answer);
    }),
    contextWindow,
  });
  const result = await run(
    { settings: parseSettings(settings).settings, base, dismissals, ...request },
    { repository, models: models ?? { kind: "ready", deep: modelOf("deep"), triage: modelOf("triage") } },
  );
  return { ...result, calls, prompts: calls.map(({ text }) => text).join("\n") };
}

describe("a learn pass", () => {
  it("is given the reasons as untrusted text and the folder's guidelines, and cannot ask for code", async () => {
    const files = { "jobs/AGENTS.md": "JOBS_RULE", "web/AGENTS.md": "WEB_RULE" };
    const { calls, prompts, spend } = await learning([dismissed(1)], { files, settings: "retrieval.enabled = true" });
    expect(calls).toMatchObject([{ pass: "learn", model: "deep", schema: { required: ["rules"] } }]);
    expect(calls[0].schema.properties.rules.items.properties.match).toEqual({
      type: "array",
      items: { type: "string" },
    });
    expect(prompts).toMatch(/JOBS_RULE[\s\S]*<untrusted-dismissals-\w+>[^<]*Only cron calls this[^<]*<\/untrusted/);
    expect(prompts).not.toContain("WEB_RULE");
    expect(spend.runUsd).toBeGreaterThan(0);
  });

  it("writes in the language that is set", async () => {
    expect((await learning([dismissed(1)], { settings: 'language = "Japanese"' })).prompts).toContain("Japanese");
  });

  it("sees a finding that two pull requests dismissed once, and its rule cites both", async () => {
    const again = dismissed(2, "jobs/b.ts", { finding: { fingerprint: idOf(1) } });
    const { prompts, rules } = await learning([dismissed(1), again], { rules: [rule()] });
    expect(prompts.split(idOf(1))).toHaveLength(2);
    expect(prompts).toMatch(/\(1\)[\s\S]*\(2\)/);
    expect(rules[0].sources.map(({ pull }) => pull.name)).toEqual(["#1", "#2"]);
  });

  it("is not made for built-in checks, or for files that are skipped or private", async () => {
    const paths = ["vendor/a.ts", "yarn.lock", "gen/a.ts", ".demur.toml", "keys/model.txt"];
    const { calls, unsent } = await learning(
      [dismissed(9, "a.ts", { finding: { source: "credential" } }), ...paths.map((path, at) => dismissed(at, path))],
      {
        files: { ".gitattributes": "gen/** linguist-generated\n" },
        settings: 'ignore.paths = ["vendor/"]',
        privatePaths: ["keys/model.txt"],
      },
    );
    expect([calls, unsent]).toMatchObject([[], { builtIn: 1, refused: 5 }]);
  });

  it("is shown no secret, and passes none on", async () => {
    const { prompts, sent, rules } = await learning(
      [dismissed(1, "jobs/b.ts", { reason: `It runs as ${TOKEN} or our-own-key-1234.` })],
      {
        secrets: ["our-own-key-1234"],
        files: { "REVIEW.md": "See @.env", ".env": "DB_PASSWORD=hunter2hunter2\n" },
        rules: [rule({ instruction: `Cron has ${TOKEN} and our-own-key-1234.` })],
      },
    );
    expect(prompts).toContain("It runs as [masked] or [masked].");
    expect(rules[0].instruction).toBe("Cron has [masked] and [masked].");
    expect(prompts + JSON.stringify(sent)).not.toMatch(/ghp_|our-own-key|hunter2/);
  });

  it("is split by folder when there are hundreds, which are bounded", async () => {
    const many = Array.from({ length: 520 }, (_, at) =>
      dismissed(at, `part${at % 10}/a${at}.ts`, { reason: "Only cron calls this. ".repeat(20) }),
    );
    const { calls, unsent, prompts } = await learning(many, { settings: "budget.unlimited = true" });
    const folders = calls.flatMap(({ text }) => [...new Set(text.match(/widest match: .*/g))]);
    expect([calls.length > 1, folders.length, unsent.excess]).toEqual([true, 10, 20]);
    expect(prompts.match(/^id /gm)).toHaveLength(500);
  });

  it("is made in parts that fit a small window", async () => {
    const many = Array.from({ length: 12 }, (_, at) =>
      dismissed(at, "jobs/b.ts", { reason: "長い理由。".repeat(2000) }),
    );
    const { unread, prompts, calls } = await learning(many, { contextWindow: 8192 });
    expect([unread, prompts.match(/^id /gm).length, calls.length > 1]).toEqual([[], 12, true]);
  });

  it.each([
    ["fails", { script: () => REJECTED }, "Rejected"],
    ["gives no list", { script: () => ({ kind: "complete", text: "{}" }) }, "no clear list of rules"],
    ["cannot be paid for", { settings: "budget.per_pr_usd = 0.0001" }, "could not pay"],
  ])("leaves its dismissals unread when it %s", async (_when, options, said) => {
    const { unread, notices } = await learning([dismissed(1)], options);
    expect([unread.length, notices.join()]).toEqual([1, expect.stringContaining(said)]);
  });

  it("loses only the dismissal that a provider refuses", async () => {
    const options = { script: refusing("(2)"), rules: [rule()] };
    const { unread, rules } = await learning([dismissed(1), dismissed(2)], options);
    expect([unread, rules]).toMatchObject([[{ pull: { name: "#2" } }], [{ match: ["/jobs/"] }]]);
  });

  it("needs a model only when there is something to send", async () => {
    const models = { kind: "none" };
    expect((await learning([], { models })).rules).toEqual([]);
    await expect(learning([dismissed(1)], { models })).rejects.toThrow("No model is configured");
  });

  it("is priced without a call", async () => {
    const { calls, passes, likelyUsd, worstUsd } = await learning([dismissed(1)], { run: estimateLearning });
    expect([calls, passes]).toMatchObject([[], [{ name: "learn", paths: ["jobs/b.ts"] }]]);
    expect(likelyUsd > 0 && worstUsd > likelyUsd).toBe(true);
  });
});

describe("a proposed rule", () => {
  it.each([
    ["jobs/b.ts", "jobs/", "/jobs/"],
    ["jobs/b.ts", "jobs", "/jobs/"],
    ["jobs/b.ts", "./jobs/**/*.ts", "/jobs/**/*.ts"],
    ["jobs/b.ts", "/jobs/nightly/", "/jobs/nightly/"],
    ["server.ts", "server.ts", "/server.ts"],
    ["app/[...slug]/page.tsx", "app/\\[...slug\\]/", "/app/[...slug]/"],
  ])("from %s may match %s", async (path, pattern, anchored) => {
    const { rules } = await learning([dismissed(1, path)], { rules: [rule({ match: [pattern] })] });
    expect(rules).toMatchObject([{ match: [anchored] }]);
  });

  it.each([
    ...["**", "*.ts", "b.ts", "**/jobs/", "jobs*", "jobs-old/", "Jobs/", "!jobs/a.ts", "/", "web/"].map((each) => [
      "jobs/b.ts",
      ["jobs/", each],
    ]),
    ...["jobs/../web/", "jobs/..", "jobs/{a,../web}", "jobs/\n**", "jobs/`, `**"].map((each) => ["jobs/b.ts", [each]]),
    ...["**", "/", ".", "*.ts", "server.ts*", "jobs/"].map((each) => ["server.ts", [each]]),
    ["src/jobs/b.ts", ["src/"]],
    ["src/jobs/b.ts", ["jobs/"]],
    ["**/b.ts", ["**/"]],
    ["jobs/b.ts", []],
  ])("from %s is dropped for matching %j", async (path, match) => {
    const result = await learning([dismissed(1, path), dismissed(2, "web/a.ts")], { rules: [rule({ match })] });
    expect(result).toMatchObject({ rules: [], dropped: [{ why: "too-wide" }] });
  });

  it.each([
    ["unfounded", { sources: ["0123456789abcdef"] }],
    ["unfounded", { sources: undefined }],
    ["unwieldy", { instruction: " - " }],
    ["unwieldy", { instruction: `Long${".".repeat(500_000)}` }],
    ["known", { instruction: "Money is in cents." }],
  ])("is dropped as %s", async (why, fields) => {
    const files = { "AGENTS.md": "* **Money** is in\n  cents\n" };
    expect(await learning([dismissed(1)], { files, rules: [rule(fields)] })).toMatchObject({
      rules: [],
      dropped: [{ why }],
    });
  });

  it("loses its unknown ids, and joins another in the same words", async () => {
    const { rules } = await learning([dismissed(1), dismissed(2, "cron/a.ts")], {
      rules: [
        rule({ sources: ["0123456789abcdef", idOf(1).toUpperCase()] }),
        rule({ match: "cron", sources: idOf(2) }),
      ],
    });
    expect(rules).toMatchObject([{ match: ["/jobs/", "/cron/"], sources: [dismissed(1), dismissed(2, "cron/a.ts")] }]);
  });

  it.each([
    [15_000, false],
    [15_990, true],
  ])("beside %i bytes of guidelines is said not to fit: %s", async (bytes, isSaid) => {
    const { notices } = await learning([dismissed(1)], { files: { "REVIEW.md": "x".repeat(bytes) }, rules: [rule()] });
    expect(notices.join().includes("a review cuts them to 16 KB")).toBe(isSaid);
  });
});

describe("a second run", () => {
  const written = async (dismissal) => withRules("", (await learning([dismissal], { rules: [rule()] })).rules);

  it.each([
    ["as it was written", "REVIEW.md", (text) => text],
    ["reworded", "REVIEW.md", (text) => text.replace("Only cron calls jobs.", "Trust cron.")],
    ["with a bare address", "REVIEW.md", (text) => `Trust cron, see ${/https[^)]+/.exec(text)}.`],
    ["under the repository's old name", "REVIEW.md", (text) => text.replace("acme/shop", "acme/store")],
    ["moved to its folder", "jobs/AGENTS.md", (text) => text],
  ])("calls no model for a rule %s", async (_how, path, edit) => {
    const files = { [path]: edit(await written(dismissed(1))) };
    expect(await learning([dismissed(1)], { files })).toMatchObject({ calls: [], unsent: { cited: 1 } });
  });

  it.each([
    ["a longer address", dismissed(1, "jobs/b.ts", { url: `${dismissed(1).url}2` }), dismissed(1)],
    [
      "another thread without an address",
      dismissed(1, "jobs/b.ts", { url: undefined }),
      dismissed(1, "jobs/b.ts", { url: undefined, finding: { fingerprint: idOf(2) } }),
    ],
  ])("tells a new dismissal from %s, and spends no tokens on the link", async (_what, old, fresh) => {
    const { sent, prompts } = await learning([old, fresh], { files: { "REVIEW.md": await written(old) } });
    expect(sent).toEqual([fresh]);
    expect(prompts).toContain("- In `/jobs/`: Only cron calls jobs. (#1)");
  });
});
