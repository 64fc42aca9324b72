import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { buggy, filler, mend, PullRequest, scriptedModel } from "./kit/index.js";

/** As harsh as a small local tokenizer: a token for each digit, sign and byte outside ASCII, and for five letters. */
const tokensIn = (text) =>
  (text.match(/ ?[a-z]{1,5}| +|[\s\S]/gi)?.length ?? 0) + Buffer.byteLength(text) - text.length;
const counting = (answer, inputTokens) => ({
  kind: "complete",
  text: JSON.stringify(answer),
  usage: { inputTokens, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 50 },
});
const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join("");
const hash = (at) => createHash("sha512").update(`${at}`).digest("hex");
const added = (calls) => new Set(calls.flatMap(({ rows }) => rows.map(({ path, line }) => `${path}:${line}`)));

/** A pull request whose models cut each prompt to `window`. `tells` is whether their server says so when asked. */
function served(window, { settings = "", files = {}, tells = true, script = (_call, _answer) => {} } = {}) {
  const pull = new PullRequest(files, settings);
  const server = { calls: [], asked: 0 };
  const model = {
    ...scriptedModel("local/m", 0, (call, answer) => {
      server.calls.push(call);
      script(call, answer);
      return counting(answer, Math.min(window, tokensIn(call.text)));
    }),
    servedWindow: async () => (++server.asked && tells ? window : undefined),
  };
  pull.ports = { models: { kind: "ready", deep: model, triage: model } };
  const overflows = () => server.calls.filter(({ text, maxTokens }) => tokensIn(text) + maxTokens > window);
  return { pull, server, overflows };
}

describe("a server's window of 4,096 tokens", () => {
  const GUIDED = { "AGENTS.md": "規則を守ること。".repeat(2_000), "lib.ts": filler("lib", 300) };
  const TEXTS = {
    code: filler("some_value", 1_000),
    hashes: lines(100, (at) => `"${hash(at)}",`),
    "other scripts": lines(200, (at) => `say(${at}, "支払いの処理中にエラーが発生しました 🧪");`),
    "one long line": `${lines(60, hash).replaceAll("\n", ",")}\n`,
  };
  const wordy = (_call, answer) => {
    answer.context_requests = ["file:lib.ts", "file:lib.ts#L1-L3"];
    for (const finding of answer.findings ?? []) finding.harm = "損害".repeat(500);
  };

  it.each(["quick", "standard", "deep"].flatMap((profile) => Object.keys(TEXTS).map((kind) => [profile, kind])))(
    "holds every prompt of the %s profile over %s",
    async (profile, kind) => {
      const settings = `profile = "${profile}"\nretrieval.enabled = true`;
      const { pull, server, overflows } = served(4_096, { settings, files: GUIDED, script: wordy });
      const request = { description: "説明 ".repeat(3_000) };
      const run = await pull.push({ "a.ts": TEXTS[kind] + buggy("alpha") }, request);
      expect([run.verdict, run.coverage.owed]).toEqual(["request_changes", []]);
      expect(added(server.calls).size).toBeGreaterThanOrEqual(TEXTS[kind].split("\n").length + 3);

      const comments = Array.from({ length: 12 }, () => ({ author: "author", body: "なぜですか。".repeat(500) }));
      const question = { fingerprint: run.findings[0].fingerprint, comments };
      expect((await pull.review({ refresh: { question } })).answer).toBe("Because.");
      expect((await pull.push({ "a.ts": mend }, request)).verdict).toBe("approve");
      expect(overflows()).toEqual([]);
    },
  );

  it("skips a round that has no room, and keeps what was found", async () => {
    const script = ({ pass, messages }, answer) => {
      answer.context_requests = ["file:lib.ts"];
      if (messages.length > 2) answer.findings &&= [];
      else if (pass === "review") answer.thoughts = "word ".repeat(2_000);
    };
    const { pull } = served(4_096, { settings: "retrieval.enabled = true", files: GUIDED, script });
    const { verdict, said, coverage } = await pull.push({ "a.ts": buggy("alpha") });
    expect([verdict, coverage.owed]).toEqual(["request_changes", []]);
    expect(said.join()).toContain("window has no room");
  });

  it("is asked for once, and neither by a dry run nor by one with nothing new", async () => {
    const { pull, server } = served(4_096);
    await pull.commit({ "a.ts": buggy("alpha") }).estimate();
    expect(server.asked).toBe(0);
    expect((await pull.review()).said).toEqual([expect.stringContaining("window of 4,096 tokens")]);
    await pull.review();
    expect(server.asked).toBe(1);
  });

  it("is found out from a cut prompt, and the change is read again in parts", async () => {
    const { pull, server } = served(4_096, { tells: false });
    const run = await pull.push({ "a.ts": filler("some_value", 340) + buggy("alpha") });
    const whole = server.calls.filter(({ text }) => tokensIn(text) < 4_096);
    expect([run.verdict, run.coverage.owed, added(whole).size]).toEqual(["request_changes", [], 344]);
  });
});

it("halves a prompt that takes more tokens than was reckoned", async () => {
  const pull = Object.assign(new PullRequest(), { contextWindow: 32_768 });
  pull.script = ({ text }, answer) => counting(answer, Math.min(32_768, Math.ceil(text.length / 1.2)));
  const run = await pull.push({ "a.txt": lines(500, () => "qzx wvk jqp zzk ".repeat(5)) });
  const whole = run.calls.filter(({ text }) => text.length / 1.2 < 32_768);
  expect([run.verdict, added(whole).size, whole.length < run.calls.length]).toEqual(["approve", 500, true]);
});

it("names the smallest window that will do, and leaves the checks and the fallback their say", async () => {
  const { pull, server } = served(2_048);
  const { verdict, coverage } = await pull.push({ "a.ts": `${filler("a", 60)}${"<".repeat(7)} HEAD\n` });
  expect([verdict, server.calls]).toEqual(["request_changes", []]);
  expect(coverage.owed).toEqual([{ path: "a.ts", reason: expect.stringMatching(/2048 tokens.*4096 or more/) }]);
  pull.ports.models.fallback = scriptedModel("spare", 1, () => {});
  expect((await pull.review()).coverage.owed).toEqual([]);
});

it.each([3_072, 5_120, 8_000])(
  "finds out a window of %i tokens, and reads the change again in parts",
  async (window) => {
    const pull = new PullRequest();
    pull.script = ({ text }, answer) => counting(answer, Math.min(window, Math.ceil(text.length / 3)));
    const run = await pull.push({ "a.ts": filler("some_value", Math.round(window / 9)) });
    const [first, ...rest] = run.calls;
    expect(first.text.length / 3).toBeGreaterThan(window);
    const whole = added(rest.filter(({ text }) => text.length / 3 < window));
    expect(run.verdict === "incomplete" || whole.size === first.rows.length).toBe(true);
  },
);

it.each([
  ["lost", true, "request_changes"],
  ["kept", false, "approve"],
])("tests whether a round with a large attachment has %s a small diff", async (_what, drops, verdict) => {
  const pull = new PullRequest({ "lib.ts": filler("lib", 900) }, "retrieval.enabled = true");
  pull.script = ({ pass, messages, text }, answer) => {
    if (pass !== "review") return undefined;
    if (messages.length === 2)
      return counting({ ...answer, context_requests: ["file:lib.ts"] }, Math.ceil(text.length / 3));
    // The honest count is as low, by a tokenizer that is frugal with the attachment.
    return counting({ findings: [] }, Math.ceil((text.length - (drops ? messages[1].text.length : 600)) / 3));
  };
  const run = await pull.push({ "a.ts": buggy("alpha") });
  expect([run.verdict, run.passes.filter((pass) => pass === "review").length]).toEqual([verdict, 3]);
});

it("leaves a file owed where the window that a cut shows is too small", async () => {
  const { coverage } = await served(2_048, { tells: false }).pull.push({ "a.ts": filler("a", 340) });
  expect(coverage.owed).toEqual([{ path: "a.ts", reason: expect.stringContaining("window of 2048 tokens") }]);
});

it("believes an honest count that is just a window's size, since it grows with the prompt", async () => {
  const pull = new PullRequest();
  let offset: number | undefined;
  pull.script = ({ text }, answer) => {
    offset ??= 4_096 - Math.ceil(text.length / 3);
    return counting(answer, Math.ceil(text.length / 3) + offset);
  };
  const { verdict, passes, said } = await pull.push({ "a.ts": filler("a", 340) });
  expect([verdict, passes, said]).toEqual(["approve", ["review", "review"], []]);
});

it("keeps a finding, and owes its file, when a round lost the diff", async () => {
  const pull = new PullRequest({ "lib.ts": filler("lib", 100) }, "retrieval.enabled = true");
  pull.script = ({ pass, messages }, answer) => {
    if (pass !== "review") return undefined;
    if (messages.length === 2) return Object.assign(answer, { context_requests: ["file:lib.ts"] });
    return counting({ findings: [] }, Math.ceil((messages[0].text + messages[3].text).length / 4));
  };
  const { summary, coverage } = await pull.push({ "a.ts": buggy("alpha") + filler("a", 30) });
  expect([summary, coverage.owed]).toEqual([
    ["alpha new a.ts:3-3"],
    [{ path: "a.ts", reason: expect.stringContaining("dropped the rest") }],
  ]);
});

it("cuts only the passes that come to a triage model with a small window", async () => {
  const pull = new PullRequest({}, "limits.deep_calls = 1");
  const calls = [];
  const model = (name, contextWindow) => ({ ...scriptedModel(name, 1, (call) => calls.push(call)), contextWindow });
  pull.ports = { models: { kind: "ready", deep: model("deep", undefined), triage: model("small", 8_192) } };
  const planned = await pull.commit({ "a/a.ts": filler("a", 1_500), "b/b.ts": filler("b", 1_500) }).estimate();
  expect((await pull.review()).verdict).toBe("approve");
  const [whole, ...parts] = calls;
  expect([whole.model, whole.rows.length, added(parts).size]).toEqual(["deep", 1_500, 1_500]);
  expect(parts.filter(({ text, maxTokens }) => tokensIn(text) + maxTokens > 8_192)).toEqual([]);
  expect(planned.passes.map(({ model }) => model)).toEqual(calls.map(({ model }) => model));
});
