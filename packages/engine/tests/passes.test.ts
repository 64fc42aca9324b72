import { describe, expect, it } from "vitest";
import { buggy, filler, PullRequest, REJECTED } from "./kit/index.js";

const wide = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`d${i}/f${i}.ts`, filler("value", 1_200)]));
const plan = ({ calls }) => calls.map(({ pass, model }) => `${pass} ${model}`);

describe("profiles", () => {
  it.each([
    ["quick", ["review triage"]],
    ["standard", ["review deep", "verify deep"]],
    ["deep", ["review deep", "review deep", "review deep", "cross_examine deep", "verify deep"]],
  ])("%s", async (profile, expected) => {
    const result = await new PullRequest({}, `profile = "${profile}"`).push({ "a.ts": buggy("alpha") });
    expect([plan(result), result.summary]).toEqual([expected, ["alpha new a.ts:3-3"]]);
  });

  it("cross-examination lists every function of a large change, and shows its riskiest part", async () => {
    const file = (name) => `${filler(name, 3_000)}function ${name}Last() {}\n`;
    const { calls } = await new PullRequest({}, 'profile = "deep"').push({
      "auth.ts": file("auth"),
      "b.ts": file("b"),
    });
    const { text } = calls.find(({ pass }) => pass === "cross_examine");
    for (const part of ["auth.ts: authLast", "b.ts: bLast", "const auth0 ="]) expect(text).toContain(part);
  });

  it.each([
    ["refuted", "withdrawn"],
    ["unsure", "new"],
  ])("a blocker that verify calls %s is %s", async (status, expected) => {
    const pull = new PullRequest();
    pull.script = (_call, answer) => Object.assign(answer.results?.[0] ?? {}, { status });
    expect((await pull.push({ "a.ts": buggy("alpha") })).findings[0].status).toBe(expected);
  });
});

describe("retries", () => {
  const usage = { inputTokens: 9_900, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };
  it.each([
    ["an unreadable reply", { kind: "complete", text: "Fine.", usage }, 4, 0.396],
    ["a cut reply", { kind: "unfinished", detail: "Cut.", usage }, 2, 0.198],
    [
      "a dropped prompt",
      { kind: "complete", text: '{"findings":[]}', usage: { ...usage, inputTokens: 500 } },
      1,
      0.005,
    ],
    ["an overloaded provider", { ...REJECTED, retry: "later", retryAfterMs: 1 }, 4, 0],
    ["a wait of an hour", { ...REJECTED, retry: "later", retryAfterMs: 3_600_000 }, 1, 0],
  ])("end for %s, leaving the file owed and every attempt paid", async (_what, reply, attempts, usd) => {
    const pull = new PullRequest();
    pull.script = () => reply;
    const { verdict, calls, spend } = await pull.push(wide(1));
    expect([verdict, calls.length]).toEqual(["incomplete", attempts]);
    expect(spend.runUsd).toBeCloseTo(usd, 9);
  });

  it("say when to come back, if the wait is too long to sit out", async () => {
    const pull = new PullRequest();
    pull.script = () => ({ ...REJECTED, retry: "later", retryAfterMs: 3_600_000 });
    expect((await pull.push({ "a.ts": "a();\n" })).coverage.owed[0].reason).toContain("in 60 minutes");
  });

  it("stop for every pass once the quota is gone", async () => {
    const pull = new PullRequest({}, "[limits]\nconcurrency = 1");
    pull.script = () => ({ ...REJECTED, retry: "give-up" });
    const { calls, coverage } = await pull.push(wide(3));
    expect([calls.length, coverage.owed.length]).toEqual([1, 3]);
  });
});

describe("the budget", () => {
  it("steps down to triage, then leaves files owed, the same at any concurrency", async () => {
    const results = [];
    for (const concurrency of [1, 8]) {
      const pull = new PullRequest(
        {},
        `[budget]\nper_pr_usd = 0.3\n[limits]\nmax_tokens = 500\nconcurrency = ${concurrency}`,
      );
      pull.script = () => ({ kind: "complete", text: '{"findings":[]}' });
      const result = await pull.push(wide(6));
      expect(new Set(plan(result))).toEqual(new Set(["review deep", "review triage"]));
      expect(result.spend.totalUsd).toBeLessThanOrEqual(0.3);
      expect(result.said.join()).toMatch(/triage model.*could not pay/);
      results.push(result.coverage);
      expect((await pull.review({ raise: { usd: 5, by: "maintainer" } })).verdict).toBe("approve");
      expect((await pull.review()).spend.capUsd).toBe(5);
    }
    expect(results[0]).toEqual(results[1]);
  });

  it("is estimated without a call", async () => {
    const pull = new PullRequest();
    pull.commit(wide(2));
    const { calls, passes, worstUsd } = await pull.estimate();
    expect([calls.length, passes.length]).toEqual([0, 2]);
    expect((await pull.review()).spend.runUsd).toBeLessThan(worstUsd);
  });
});

describe("retrieval", () => {
  const ON = "[retrieval]\nenabled = true\n";
  const files = {
    "lib.ts": "export function helper(a) {\n  return HELPER_BODY;\n}\n",
    "use.ts": "helper(FROM_CALLER);\n",
  };
  const asking = (names, then) => (call, answer) => {
    answer.context_requests = names;
    return call.messages.length > 2 && then;
  };

  it("appends to the conversation, for at most max_rounds, in review and verify alike", async () => {
    const pull = new PullRequest(files, `${ON}max_rounds = 2`);
    pull.script = asking(["symbol:helper", "symbol:absent"]);
    const { calls, said } = await pull.push({ "a.ts": buggy("alpha") });
    expect(calls.map(({ pass, messages }) => `${pass} ${messages.length}`)).toEqual([
      "review 2",
      "review 4",
      "review 6",
      "verify 2",
      "verify 4",
      "verify 6",
    ]);
    expect(calls[2].messages.slice(0, 4)).toEqual(calls[1].messages);
    expect(calls[1].text).toMatch(/HELPER_BODY[\s\S]*symbol:absent: nothing found/);
    expect(said[0]).toMatch(/^review \(correctness.* of a\.ts asked for 4 names, 2 attached: symbol:helper/);
  });

  it("keeps the earlier findings and owes the files when a round fails", async () => {
    const pull = new PullRequest(files, ON);
    pull.script = asking(["symbol:helper"], REJECTED);
    const { summary, verdict } = await pull.push({ "a.ts": buggy("alpha", "warning") });
    expect([summary, verdict]).toEqual([["alpha new a.ts:3-3"], "incomplete"]);
  });

  it("skips a round that cannot be paid for, and says so", async () => {
    const pull = new PullRequest(
      { "big.ts": filler("big", 2_000) },
      `${ON}[budget]\nper_pr_usd = 0.15\n[limits]\nmax_tokens = 8000`,
    );
    pull.script = asking(["file:big.ts"]);
    const { calls, verdict, said } = await pull.push({ "a.ts": "a();\n" });
    expect([calls.length, verdict]).toEqual([1, "approve"]);
    expect(said.join()).toContain("could not pay");
  });

  it("hands out max_kb in plan order, whichever pass asks first", async () => {
    const pull = new PullRequest({ "big.ts": filler("BIG", 80) }, `${ON}max_kb = 2`);
    pull.script = async (call, answer) => {
      answer.context_requests = ["file:big.ts"];
      if (call.text.includes("d0/f0.ts")) await new Promise((resolve) => setTimeout(resolve, 200));
    };
    const { calls } = await pull.push(wide(2));
    expect(calls.filter(({ text }) => text.includes("BIG0")).map(({ text }) => text.includes("d0/f0.ts"))).toEqual([
      true,
    ]);
  });

  it.each([
    ["alters a signature", "helper(a)", "helper(a, b)", {}, true],
    ["alters only a body", "HELPER_BODY", "other", {}, true],
    ["comes from a fork", "helper(a)", "helper(a, b)", { fork: true }, false],
  ])("attaches callers unasked, or not, when the change %s", async (_what, from, to, request, attached) => {
    const { prompts } = await new PullRequest(files, ON).push({ "lib.ts": (text) => text.replace(from, to) }, request);
    expect(prompts.includes("FROM_CALLER")).toBe(attached);
  });
});
