import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { buggy, filler, PullRequest, scriptedModel } from "./kit/index.js";

const CUT_OFF = { kind: "unfinished", detail: "Cut off.", cutOff: true };
const BUSY = { kind: "failed", detail: "Busy.", retry: "later", retryAfterMs: 0, billable: false };
const PRICE = { input: 3, cachedInput: 0.3, cacheWrite: 3.75, output: 15 };
const near = (tokens) => expect.closeTo(tokens, -3);
const both = (model) => ({ models: { kind: "ready", deep: model, triage: model } });

function answering(settings, ...replies) {
  const pull = new PullRequest({}, settings);
  pull.script = () => replies.shift();
  return pull.push({ "a.ts": "a();\n" });
}

describe("a reply that was cut off", () => {
  it.each([
    ["gets twice the default cap", "", [CUT_OFF], [25_000, 50_000], "approve"],
    ["gets it after a passing fault too", "", [BUSY, CUT_OFF], [25_000, 25_000, 50_000], "approve"],
    ["gets it once", "", [CUT_OFF, CUT_OFF], [25_000, 50_000], "incomplete"],
    ["gets as much as the budget can pay", "budget.per_pr_usd = 0.6", [CUT_OFF], [25_000, near(29_800)], "approve"],
    ["keeps a cap that was set", "limits.max_tokens = 3000", [CUT_OFF], [3_000, 3_000], "approve"],
    ["keeps a cap that was set to the default", "limits.max_tokens = 25000", [CUT_OFF], [25_000, 25_000], "approve"],
    [
      "differs from one that stopped for another reason",
      "",
      [{ ...CUT_OFF, cutOff: false }],
      [25_000, 25_000],
      "approve",
    ],
  ])("%s", async (_rule, settings, replies, caps, verdict) => {
    const run = await answering(settings, ...replies);
    expect([run.calls.map(({ maxTokens }) => maxTokens), run.verdict]).toEqual([caps, verdict]);
  });
});

it("charges a failed call what it is known to have cost", async () => {
  const usage = { inputTokens: 1_000, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };
  expect((await answering("", { ...BUSY, retry: "no", usage })).spend.runUsd).toBeCloseTo(0.01, 9);
});

it("discloses each step down of a model", async () => {
  const pull = new PullRequest();
  const stepDowns = () => [{ refused: "temperature" }, { refused: "max_tokens", instead: "max_completion_tokens" }];
  pull.ports = both({ ...scriptedModel("own/m", 10, () => {}), stepDowns });
  expect((await pull.push({ "a.ts": "a();\n" })).said).toEqual([
    "own/m refused temperature, which was left out.",
    "own/m refused max_tokens, so max_completion_tokens was sent instead.",
  ]);
});

describe("past limits.minutes", () => {
  /** Answers at once, except that a prompt with "slow" in it waits for as long as it is let. */
  function slowOnCue(settings, wait = (signal) => sleep(60_000, undefined, { signal })) {
    const pull = new PullRequest({}, `limits.minutes = 0.05\n${settings}`);
    const model = scriptedModel("own/m", 10, () => {});
    const ask = (request, signal) => (request.messages[1].text.includes("slow1") ? wait(signal) : model.ask(request));
    pull.ports = both({ ...model, ask });
    return pull;
  }

  it.concurrent("calls are abandoned and paid for, unread files are owed, and what was found stands", async () => {
    const pull = slowOnCue("limits.concurrency = 1");
    const files = {
      "a/a.ts": buggy("alpha") + filler("fast", 1500),
      "b/b.ts": filler("slow", 1500),
      "c/c.ts": filler("last", 1500),
    };
    const { summary, coverage, spend } = await pull.push(files);
    expect(summary).toEqual(["alpha new a/a.ts:3-3"]);
    expect(coverage.owed).toEqual(
      ["b/b.ts", "c/c.ts"].map((path) => ({ path, reason: expect.stringContaining("limits.minutes") })),
    );
    expect(spend.runUsd).toBeGreaterThan(0.25);
  });

  it.concurrent("a wait before a retry ends", async () => {
    const pull = slowOnCue("", async () => ({ ...BUSY, retryAfterMs: 100_000 }));
    const { coverage, spend } = await pull.push({ "b.ts": filler("slow", 3) });
    expect([coverage.owed, spend.runUsd]).toEqual([
      [{ path: "b.ts", reason: expect.stringContaining("limits.minutes") }],
      0,
    ]);
  });

  it("is not how a cancelled run ends", async () => {
    const cancel = new AbortController();
    const pull = slowOnCue("", async (signal) => {
      cancel.abort(new Error("Cancelled."));
      signal.throwIfAborted();
    });
    pull.ports = { ...pull.ports, signal: cancel.signal };
    await expect(pull.push({ "b.ts": filler("slow", 3) })).rejects.toThrow("Cancelled.");
  });
});

it("takes four round trips for eight passes with a retrieval round each, within the default budget", async () => {
  const pull = new PullRequest({ "lib.ts": "export function helper() {}\n" }, "retrieval.enabled = true");
  const trips: number[] = [];
  const waiting: (() => void)[] = [];
  const depart = () => {
    trips.push(waiting.length);
    for (const resume of waiting.splice(0)) resume();
  };
  let patience: NodeJS.Timeout | undefined;
  const model = scriptedModel("own/m", 0, async ({ messages }, answer) => {
    if (messages.length === 2) answer.context_requests = ["symbol:helper"];
    await new Promise<void>((resume) => {
      clearTimeout(patience);
      if (waiting.push(resume) === 4) depart();
      else patience = setTimeout(depart, 5_000);
    });
  });
  pull.ports = both({ ...model, price: PRICE });
  const run = await pull.push(
    Object.fromEntries(Array.from({ length: 8 }, (_, at) => [`area${at}/a.ts`, filler(`area${at}`, 1300)])),
  );
  expect([trips, run.verdict]).toEqual([[4, 4, 4, 4], "approve"]);
});
