import { describe, expect, it } from "vitest";
import { buggy, filler, mend, naming, PullRequest, REJECTED, scriptedModel } from "./kit/index.js";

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

  it("is what the provider says that it charged, even for no tokens", async () => {
    const pull = new PullRequest();
    pull.script = () => ({ ...REJECTED, usage: { ...USAGE, inputTokens: 0, usd: 0.25 } });
    expect((await pull.push({ "a.ts": "a();\n" })).spend).toMatchObject({ runUsd: 0.25, totalUsd: 0.25 });
  });

  it("stops a model that was thought to be free once its charges have passed the cap", async () => {
    const pull = new PullRequest({}, "budget.per_pr_usd = 1");
    const free = { ...scriptedModel("free", 0, clean({ ...USAGE, usd: 0.9 })), mayCharge: true };
    pull.ports = { models: { kind: "ready", deep: free, triage: free } };
    const verdicts = [];
    for (const name of "abc") verdicts.push((await pull.push({ [`${name}.ts`]: "a();\n" })).verdict);
    expect(verdicts).toEqual(["approve", "approve", "incomplete"]);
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

describe("when money is short", () => {
  const made = ({ calls }) =>
    calls.map(({ pass, model, maxTokens }) => `${pass} ${model} ${Math.floor(maxTokens / 1_000)}k`);

  it.each([
    ["the output cap is lowered", "0.2", ["review deep 17k"], /output cap/],
    ["the triage model reads, below 8,000 tokens", "0.1", ["review triage 25k"], /triage model/],
    ["its cap is lowered in turn", "0.02", ["review triage 17k"], /output cap.*triage model/s],
    ["a cap that was set stays", "0.2\nlimits.max_tokens = 25000", ["review triage 25k"], /triage model/],
  ])("%s, as a dry run foretells", async (_step, usd, calls, disclosed) => {
    const pull = new PullRequest({}, `budget.per_pr_usd = ${usd}`).commit({ "a.ts": "a();\n" });
    const { passes, notices, worstUsd, capUsd } = await pull.estimate();
    const run = await pull.review();
    expect([made(run), run.verdict, passes[0].model]).toEqual([calls, "approve", run.calls[0].model]);
    for (const said of [run.said, notices]) expect(said.join()).toMatch(disclosed);
    expect(worstUsd).toBeLessThanOrEqual(capUsd + 1e-9);
  });

  it("files are owed last, as a dry run foretells", async () => {
    const pull = new PullRequest({}, "budget.per_pr_usd = 0.005").commit({ "a.ts": "a();\n" });
    expect((await pull.estimate()).notices.join()).toContain("1 pass would not be made");
    expect(await pull.review()).toMatchObject({ verdict: "incomplete", calls: [] });
  });

  it("rounds, verify, answers and rechecks get a lower cap too", async () => {
    const pull = new PullRequest({ "lib.ts": "lib();\n" }, "budget.per_pr_usd = 0.25\nretrieval.enabled = true");
    pull.script = ({ pass }, answer) =>
      pass === "review" && Object.assign(answer, { context_requests: ["file:lib.ts"] });
    const first = await pull.push({ "a.ts": buggy("alpha") });
    const question = { fingerprint: first.findings[0].fingerprint, comments: [] };
    const runs = [first, await pull.review({ refresh: { question } }), await pull.push({ "a.ts": mend })];
    const calls = runs.flatMap((run) => run.calls);
    expect(calls.map(({ pass }) => pass).join(" ")).toBe("review review verify answer recheck review review");
    expect(calls.filter(({ model, maxTokens }) => model !== "deep" || maxTokens >= 25_000)).toEqual([]);
  });

  it("a retry that cannot be paid for goes to the triage model", async () => {
    const pull = new PullRequest({}, "budget.per_pr_usd = 0.35");
    pull.script = ({ model }) => model === "deep" && { kind: "complete", text: "" };
    expect(made(await pull.push({ "a.ts": "a();\n" }))).toEqual(["review deep 25k", "review triage 25k"]);
  });

  it.each([0.3, 0.7, 1.3, 2.1])("a cap of $%s holds, and concurrency changes nothing", async (usd) => {
    const runAt = async (concurrency) => {
      const pull = new PullRequest({}, `budget.per_pr_usd = ${usd}\nlimits.concurrency = ${concurrency}`);
      pull.script = ({ maxTokens }, answer) => ({
        kind: "complete",
        text: JSON.stringify(answer),
        usage: { ...USAGE, inputTokens: 15_100, outputTokens: maxTokens },
      });
      const run = await pull.push(
        Object.fromEntries([..."abcdef"].map((name) => [`${name}/a.ts`, filler(name, 1_500)])),
      );
      expect(run.spend.runUsd).toBeLessThanOrEqual(usd);
      return [made(run).sort(), run.coverage.owed, run.said];
    };
    expect(await runAt(8)).toEqual(await runAt(1));
  });

  it("a fix is rechecked before a large push's reviews can spend all", async () => {
    const pull = new PullRequest({}, "budget.per_pr_usd = 0.5");
    await pull.push({ "a.ts": buggy("alpha") });
    pull.script = (call, answer) => {
      naming()(call, answer);
      return call.pass === "review" && { kind: "complete", text: JSON.stringify(answer) };
    };
    const run = await pull.push({ "a.ts": mend, "b/b.ts": filler("b", 6_000) });
    expect([run.passes[0], run.findings[0].status, run.verdict]).toEqual(["recheck", "fixed", "incomplete"]);
    expect((await pull.review({ waivedBy: "maintainer" })).verdict).toBe("approve");
  });
});
