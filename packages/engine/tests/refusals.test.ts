import { expect, it } from "vitest";
import { buggy, filler, inTurn, mend, PullRequest, REJECTED } from "./kit/index.js";
import { refusing, reporting } from "./kit/scripted-model.js";

const BANNED = 'export const banned = ["FORBIDDEN"];\n';
const many = (count, text = (at) => filler(`f${at}_`, 3)) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`src/f${at}.ts`, text(at)]));
const owed = ({ coverage }) => coverage.owed.map(({ path }) => path);

function filtered(settings = "", base = {}) {
  return Object.assign(new PullRequest(base, settings), { script: refusing("FORBIDDEN") });
}

it.each([
  ["quick", 13],
  ["standard", 14],
  ["deep", 42],
])("leaves only the file at fault owed in the %s profile", async (profile, mostCalls) => {
  const pull = filtered(`profile = "${profile}"`);
  const run = await pull.push({ ...many(62), "src/a.ts": buggy("alpha"), "src/words.ts": BANNED });
  expect([run.summary, owed(run)]).toEqual([["alpha new src/a.ts:3-3"], ["src/words.ts"]]);
  expect(run.calls.length).toBeLessThanOrEqual(mostCalls);
  expect((await pull.push({ "src/words.ts": "none();\n", "src/a.ts": mend })).verdict).toBe("approve");
});

it("finds a file at fault in each half", async () => {
  const run = await filtered().push({ ...many(16), "src/a.ts": BANNED, "src/z.ts": BANNED });
  expect(owed(run)).toEqual(["src/a.ts", "src/z.ts"]);
});

it("does not carry a refused path into the other half", async () => {
  const run = await filtered('profile = "deep"').push({ ...many(4), "src/FORBIDDEN.ts": "a();\n" });
  expect(owed(run)).toEqual(["src/FORBIDDEN.ts"]);
});

it("reads a file without the unasked code that was refused", async () => {
  const pull = filtered("retrieval.enabled = true", {
    "lib.ts": 'export function spend() {\n  return "FORBIDDEN";\n}\n',
  });
  const run = await pull.push({ "a.ts": buggy("alpha") });
  expect([run.calls[0].text.includes("FORBIDDEN"), run.summary, owed(run)]).toEqual([true, ["alpha new a.ts:3-3"], []]);
});

it.each([0, 2])("reads code without its known finding that was refused, beside %i other files", async (others) => {
  const pull = new PullRequest();
  pull.script = reporting({ start_line: 3, message: "FORBIDDEN" });
  await pull.push({ "a.ts": buggy("alpha") });
  pull.script = refusing("FORBIDDEN");
  const run = await pull.push({ ...many(others), "a.ts": (text) => text.replace("log(", "note(") });
  expect([owed(run), run.verdict, run.passes.includes("recheck")]).toEqual([[], "request_changes", true]);
});

it("counts the rest of a large file as read", async () => {
  const pull = filtered();
  const run = await pull.push({ "big.ts": filler("a", 1_000) + BANNED + filler("b", 3_000) + buggy("alpha") });
  expect([run.summary, owed(run)]).toEqual([["alpha new big.ts:4004-4004"], ["big.ts"]]);
  const { calls } = await pull.review();
  expect(calls[0].rows.length).toBeLessThan(200);
});

it("reads a change that a server refuses as too long", async () => {
  const pull = new PullRequest({}, 'profile = "deep"');
  pull.script = ({ text }) => text.length > 9_000 && { ...REJECTED, refused: true };
  const run = await pull.push({ "a.ts": filler("a", 1_500) + buggy("alpha") });
  expect([run.summary, owed(run)]).toEqual([["alpha new a.ts:1503-1503"], []]);
});

it("gives up after four calls when the description is at fault", async () => {
  const run = await filtered().push(many(64), { description: "FORBIDDEN" });
  expect([run.calls.length, owed(run).length]).toEqual([4, 64]);
  expect(run.coverage.owed[0].reason).toContain("the description");
});

it("reads each file that is not at fault, however many are", async () => {
  const run = await filtered().push({ ...many(40, () => BANNED), "src/z.ts": buggy("alpha") });
  expect([run.summary, owed(run).length]).toEqual([["alpha new src/z.ts:3-3"], 40]);
  expect(run.calls.length).toBeLessThan(2 * 42);
});

it("tells a pass that the code which it asked for is unavailable, if that is refused", async () => {
  const pull = filtered("retrieval.enabled = true", { "words.ts": BANNED });
  pull.script = inTurn((_call, answer) => Object.assign(answer, { context_requests: ["file:words.ts"] }), pull.script);
  const run = await pull.push({ "a.ts": "a();\n" });
  expect([run.verdict, run.calls.map(({ text }) => text.includes("FORBIDDEN"))]).toEqual([
    "approve",
    [false, true, false],
  ]);
});

it("lets a fix count beside a file that is refused", async () => {
  const pull = filtered();
  await pull.push({ "a.ts": buggy("alpha") });
  const run = await pull.push({ "a.ts": mend, "words.ts": BANNED });
  expect([run.findings[0].status, owed(run)]).toEqual(["fixed", ["words.ts"]]);
});

it("lets a fix count once the refused file is waived", async () => {
  const pull = filtered();
  await pull.push({ "a.ts": buggy("alpha") });
  await pull.push({ "words.ts": BANNED });
  await pull.review({ waivedBy: "maintainer" });
  expect((await pull.push({ "a.ts": mend })).verdict).toBe("approve");
});

it("records what each refusal cost, and stays within the budget", async () => {
  const pull = new PullRequest({}, "budget.per_pr_usd = 0.5\nlimits.max_tokens = 10000");
  const usage = { inputTokens: 1_000, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 9_000, usd: 0.1 };
  pull.script = ({ model, text }) =>
    model === "triage"
      ? REJECTED
      : text.includes("FORBIDDEN") && { kind: "unfinished", detail: "No.", refused: true, usage };
  const { spend, calls } = await pull.push({ ...many(63), "src/a.ts": BANNED });
  const refusals = calls.filter(({ model, text }) => model === "deep" && text.includes("FORBIDDEN")).length;
  expect(spend.runUsd).toBeGreaterThanOrEqual(refusals * 0.1);
  expect([refusals, spend.runUsd <= 0.5]).toEqual([4, true]);
});

it("pays for no recheck because a cross-examination was repeated without a refused file", async () => {
  const pull = new PullRequest({}, 'profile = "deep"');
  await pull.push({ "a.ts": buggy("alpha") });
  pull.script = refusing("FORBIDDEN");
  const long = (name) =>
    Array.from({ length: 700 }, (_, at) => `export const ${name}${at} = compute(${at}, "value");\n`)
      .join("")
      .slice(0, 30_000);
  const { passes } = await pull.push({ "x/b.ts": long("b"), "y/auth.ts": long("FORBIDDEN") });
  expect(passes).toContain("cross_examine");
  expect(passes).not.toContain("recheck");
});
