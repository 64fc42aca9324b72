import { expect, it } from "vitest";
import { buggy, filler, mend, PullRequest, REJECTED, scriptedModel } from "./kit/index.js";

const BUSY = { ...REJECTED, detail: "Busy.", retry: "later", retryAfterMs: 0 };
const WIDE = Object.fromEntries([0, 1, 2, 3, 4, 5].map((at) => [`area${at}/a.ts`, filler(`area${at}`, 1_300)]));

/** The planned model costs $10 a million tokens, and the fallback $20. */
function withFallback(planned, { settings = "", spare = () => {}, contextWindow = undefined } = {}) {
  const pull = new PullRequest({ "lib.ts": "lib();\n" }, settings);
  const calls = [];
  const model = (name, usd, script) =>
    scriptedModel(name, usd, (call, answer) => calls.push(call) && script(call, answer));
  const deep = model("planned", 10, planned);
  pull.ports = {
    models: { kind: "ready", deep, triage: deep, fallback: { ...model("spare", 20, spare), contextWindow } },
  };
  return { pull, calls, asked: () => calls.map(({ model }) => model) };
}

it.each([
  ["is overloaded", BUSY, 4],
  ["times out", { ...BUSY, billable: true }, 1],
  ["fails, and wants no retry", { ...BUSY, retry: "elsewhere" }, 1],
  ["is out of quota", { ...BUSY, retry: "give-up" }, 1],
  ["asks for a long wait", { ...BUSY, retryAfterMs: 600_000 }, 1],
  ["has a filter that refuses", { ...REJECTED, refused: true }, 1],
  ["refuses", { kind: "unfinished", detail: "No.", refused: true }, 1],
])("takes a pass when the planned model %s", async (_when, reply, attempts) => {
  const { pull, asked } = withFallback(() => reply);
  const { verdict, said, models } = await pull.push({ "a.ts": "a();\n" });
  expect([verdict, models, asked()]).toEqual(["approve", ["spare"], [...Array(attempts).fill("planned"), "spare"]]);
  expect(said).toEqual([expect.stringMatching(new RegExp(`spare, took 1 pass that planned .*${reply.detail}`))]);
});

it.each([
  ["a request that is wrong", REJECTED],
  ["replies that cannot be read", { kind: "complete", text: "Hello." }],
])("does not cover for %s", async (_what, reply) => {
  const { pull, asked } = withFallback(() => reply);
  expect((await pull.push({ "a.ts": "a();\n" })).verdict).toBe("incomplete");
  expect(asked()).not.toContain("spare");
});

it("takes every kind of pass", async () => {
  const { pull, calls } = withFallback(() => BUSY, { settings: 'profile = "deep"' });
  const { findings } = await pull.push({ "a.ts": buggy("alpha") });
  await pull.review({ refresh: { question: { fingerprint: findings[0].fingerprint, comments: [] } } });
  expect((await pull.push({ "a.ts": mend })).verdict).toBe("approve");
  const taken = new Set(calls.flatMap(({ model, pass }) => (model === "spare" ? pass : [])));
  expect([...taken].sort()).toEqual(["answer", "cross_examine", "recheck", "review", "verify"]);
});

it("takes a retrieval round", async () => {
  const asking = ({ messages }, answer) =>
    messages.length > 2 ? BUSY : Object.assign(answer, { context_requests: ["file:lib.ts"] });
  const { pull, calls } = withFallback(asking, { settings: "retrieval.enabled = true" });
  expect((await pull.push({ "a.ts": "a();\n" })).verdict).toBe("approve");
  expect(calls.at(-1)).toMatchObject({ model: "spare", text: expect.stringContaining("lib();") });
});

it("spares later passes the wait for a model that is down", async () => {
  const { pull, asked } = withFallback(() => BUSY, { settings: "limits.concurrency = 1" });
  const { verdict, said } = await pull.push(WIDE);
  expect([verdict, asked().filter((name) => name === "planned").length]).toEqual(["approve", 4]);
  expect(said).toEqual([expect.stringContaining("took 6 passes")]);
});

it("is paid at its own price, within the budget", async () => {
  const paid = await withFallback(() => BUSY).pull.push({ "a.ts": "a();\n" });
  const [{ inputTokens, outputTokens }] = paid.spend.passes;
  expect(paid.spend.runUsd).toBeCloseTo(((inputTokens + outputTokens) * 20) / 1e6, 9);

  const { coverage } = await withFallback(() => BUSY, { settings: "budget.per_pr_usd = 0.15" }).pull.push({
    "a.ts": "a();\n",
  });
  expect(coverage.owed).toEqual([{ path: "a.ts", reason: "Busy. The budget could not pay for spare." }]);
});

it("names both faults when it fails too", async () => {
  const { pull } = withFallback(() => BUSY, { spare: () => REJECTED });
  const { coverage } = await pull.push({ "a.ts": "a();\n" });
  expect(coverage.owed).toEqual([{ path: "a.ts", reason: "Busy. On spare: Rejected." }]);
});

it("gets prompts that fit its own window, and shrinks no others", async () => {
  const { pull, calls } = withFallback(() => BUSY, { contextWindow: 8_192 });
  expect((await pull.push({ "a.ts": filler("a", 1_500) })).verdict).toBe("approve");
  const parts = calls.filter(({ model }) => model === "spare");
  expect([calls[0].rows.length, parts.flatMap(({ rows }) => rows).length]).toEqual([1_500, 1_500]);
  for (const { text, maxTokens } of parts) expect(text.length / 2 + maxTokens).toBeLessThanOrEqual(8_192);
});
