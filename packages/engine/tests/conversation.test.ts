import { describe, expect, it } from "vitest";
import { buggy, mend, PullRequest, REJECTED } from "./kit/index.js";

async function blocked(settings) {
  const pull = new PullRequest({}, settings);
  const [{ fingerprint }] = (await pull.push({ "a.ts": buggy("alpha") })).findings;
  pull.script = ({ pass }, answer) => pass === "answer" && Object.assign(answer, { reply: "It spends twice." });
  const ask = (body, id = fingerprint) =>
    pull.review({ refresh: { question: { fingerprint: id, comments: [{ author: "author", body }] } } });
  return Object.assign(pull, { ask });
}

describe("a refresh", () => {
  it("turns the verdict green after a dismissal, with no model", async () => {
    expect(await (await blocked()).resolve().review({ refresh: {} })).toMatchObject({ verdict: "approve", calls: [] });
  });

  it("leaves new code owed, for the next run to read", async () => {
    const pull = (await blocked()).resolve();
    expect(await pull.push({ "b.ts": buggy("beta") }, { refresh: {} })).toMatchObject({
      verdict: "incomplete",
      calls: [],
    });
    expect((await pull.review()).summary[0]).toBe("beta new b.ts:3-3");
  });

  it("leaves a recheck due", async () => {
    const pull = await blocked();
    expect((await pull.push({ "a.ts": mend }, { refresh: {} })).verdict).toBe("request_changes");
    expect((await pull.review()).verdict).toBe("approve");
  });
});

describe("a question", () => {
  it("is answered from the thread and the code, is paid for, and changes no finding", async () => {
    const result = await (await blocked()).ask("Why is this wrong?");
    expect(result).toMatchObject({
      answer: "It spends twice.",
      passes: ["answer"],
      summary: ["alpha carried a.ts:3-3"],
    });
    expect(result.prompts).toMatch(/spend\(amount[\s\S]*> Why is this wrong\?/);
    expect(result.marker.spend.passes).toMatchObject([{ name: "answer" }]);
  });

  it.each([
    [true, true],
    [false, false],
    [undefined, true],
  ])("whose answer gives concedes as %s is conceded: %s", async (concedes, conceded) => {
    const pull = await blocked();
    pull.script = (_call, answer) => Object.assign(answer, { concedes });
    expect(await pull.ask("Cron calls it.")).toMatchObject({ conceded, verdict: "request_changes" });
  });

  it("cannot have a word masked in the code", async () => {
    const { prompts } = await (await blocked()).ask("See postgres://app:amount@db.shop-internal.io/app");
    expect(prompts).toContain("spend(amount");
  });

  it.each([
    ["its finding is unknown", (pull) => pull.ask("Why?", "0".repeat(16))],
    ["the call fails", (pull) => Object.assign(pull, { script: () => REJECTED }).ask("Why?")],
    ["there is no money", (pull) => Object.assign(pull, { settings: "budget.per_pr_usd = 0.001" }).ask("Why?")],
  ])("gets no answer when %s", async (_when, ask) => {
    expect(await ask(await blocked())).toMatchObject({ answer: undefined, verdict: "request_changes" });
  });
});

describe("a waiver", () => {
  async function owing() {
    const pull = new PullRequest();
    pull.script = () => REJECTED;
    await pull.push({ "a.ts": "a();\n" });
    return pull;
  }

  it("accepts what is owed for good, and names who did", async () => {
    const pull = await owing();
    const { verdict, said } = await pull.review({ waivedBy: "maintainer" });
    expect([verdict, said.join()]).toEqual(["approve", expect.stringContaining("maintainer")]);
    expect(await pull.review()).toMatchObject({ verdict: "approve", calls: [] });
  });

  it.each(["a.ts", "b.ts"])("does not cover a push to %s that no run has recorded", async (path) => {
    const { verdict, coverage } = await (await owing()).push({ [path]: "b();\n" }, { waivedBy: "maintainer" });
    expect([verdict, coverage.owed.map((each) => each.path)]).toEqual(["incomplete", expect.arrayContaining([path])]);
  });
});

describe("block_on for a path", () => {
  const entry = (match, rest) => `[[paths]]\nmatch = ["${match}"]\n${rest}\n`;
  const SETTINGS = [
    entry("db/", 'block_on = ["blocker", "warning"]'),
    entry("db/seeds/", "block_on = []"),
    entry("*.ts", 'instructions = "Be careful."'),
  ].join("");

  it.each([
    ["db/a.ts", "warning", "request_changes"],
    ["db/a.ts", "note", "approve"],
    ["db/seeds/a.ts", "blocker", "approve"],
    ["a.ts", "warning", "approve"],
    ["a.ts", "blocker", "request_changes"],
  ])("in %s makes a %s %s, by the last entry that has one", async (path, severity, verdict) => {
    const pull = new PullRequest({}, SETTINGS);
    const { passes } = await pull.push({ [path]: buggy("alpha", severity) });
    expect(passes.includes("verify")).toBe(verdict === "request_changes");
    expect(await pull.review()).toMatchObject({ verdict, previousVerdict: verdict });
  });

  it("does not excuse blockers that were lost, wherever their count is shown", async () => {
    const pull = new PullRequest({}, SETTINGS);
    Object.assign(pull.page, { markerBytes: 300, threadsPerReview: 0 });
    await pull.push({ "db/seeds/a.ts": "a();\n", "z.ts": buggy("alpha") });
    expect(await pull.push({ "z.ts": null })).toMatchObject({
      verdict: "request_changes",
      findings: [{ path: "db/seeds/a.ts" }],
    });
  });
});
