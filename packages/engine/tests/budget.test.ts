import { describe, expect, it } from "vitest";
import { buggy, PullRequest } from "./kit/index.js";

const clean = (usage) => () => ({ kind: "complete", text: '{"findings":[]}', usage });
const USAGE = { inputTokens: 10_000, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };

describe("spend", () => {
  it("is the reported usage at the model's prices, cached input at its own", async () => {
    const pull = new PullRequest();
    pull.script = clean({ ...USAGE, cachedTokens: 4_000, outputTokens: 500 });
    const { spend } = await pull.push({ "a.ts": "a();\n" });
    expect(spend.passes).toMatchObject([{ name: "review", inputTokens: 10_000, outputTokens: 500 }]);
    expect(spend.runUsd).toBeCloseTo((6_000 * 10 + 4_000 + 500 * 10) / 1e6, 9);
  });

  it("is the estimated worst case when no usage is reported", async () => {
    const pull = new PullRequest().commit({ "a.ts": "a();\n" });
    pull.script = clean(undefined);
    const { worstUsd } = await pull.estimate();
    expect((await pull.review()).spend.runUsd).toBeCloseTo(worstUsd, 9);
  });
});

describe("the cap", () => {
  const SMALL = "limits.max_tokens = 100\nbudget.per_pr_usd = 0.2";

  async function exhausted(settings) {
    const pull = new PullRequest({}, settings);
    pull.script = clean(USAGE);
    for (const name of ["a", "b"]) expect((await pull.push({ [`${name}.ts`]: "run();\n" })).verdict).toBe("approve");
    return pull.commit({ "c.ts": "run();\n" });
  }

  it("is on the total over all runs", async () => {
    expect(await (await exhausted(SMALL)).review()).toMatchObject({
      verdict: "incomplete",
      calls: [],
      spend: { runUsd: 0, totalUsd: 0.2, capUsd: 0.2 },
    });
  });

  it("is gone when the budget is unlimited", async () => {
    const { verdict, spend } = await (await exhausted("budget.unlimited = true")).review();
    expect([verdict, spend.capUsd]).toEqual(["approve", undefined]);
  });

  it("is raised for good, and never lowered, by a person", async () => {
    const pull = await exhausted(SMALL);
    const capAfter = async (usd) => (await pull.review({ raise: { usd, by: "maintainer" } })).spend.capUsd;
    expect([await capAfter(0.1), await capAfter(3), await capAfter(2), await capAfter(4)]).toEqual([0.2, 3, 3, 4]);
  });

  it("leaves a blocker standing that there is no money to verify", async () => {
    const pull = new PullRequest({}, SMALL);
    pull.script = (_call, answer) => ({
      kind: "complete",
      text: JSON.stringify(answer),
      usage: { ...USAGE, inputTokens: 20_000 },
    });
    expect(await pull.push({ "a.ts": buggy("alpha") })).toMatchObject({
      passes: ["review"],
      verdict: "request_changes",
    });
  });
});
