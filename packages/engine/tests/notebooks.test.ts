import { expect, it } from "vitest";
import { githubToken } from "../src/secrets/samples.fixture.js";
import { PullRequest } from "./kit/index.js";

const FLAW = 'spend(amount, "BUG:blocker:alpha")';
const cell = (source, output = "PRINTED") => ({ cell_type: "code", outputs: [{ text: [`${output}\n`] }], source });
const notebook = (cells, indent = 1) => `${JSON.stringify({ cells, metadata: {}, nbformat: 4 }, null, indent)}\n`;
const lineOf = (text, part) => text.split("\n").findIndex((line) => line.includes(part)) + 1;
const rowsOf = ({ calls }) => calls[0].rows.map(({ sign, text }) => sign + text);

it.each([
  ["a list of lines", notebook([cell(["a = 1\n", FLAW])])],
  ["one string", notebook([cell(`a = 1\n${FLAW}`)])],
  ["one line of JSON", notebook([cell(["a = 1\n", FLAW])], 0)],
  ["CRLF", notebook([cell(["a = 1\r\n", FLAW])]).replaceAll("\n", "\r\n")],
])("reads source stored as %s, and places a finding at the file's own line", async (_how, text) => {
  const run = await new PullRequest().push({ "a.ipynb": text });
  expect(rowsOf(run)).toEqual(["+# %%", "+a = 1", `+${FLAW}`]);
  expect(run.findings).toMatchObject([{ start: lineOf(text, "BUG") }]);
  expect([run.passes, run.prompts.includes("PRINTED")]).toEqual([["review", "verify"], false]);
});

it("shows a changed cell whole, with what it lost, and rechecks without outputs", async () => {
  const lines = Array.from({ length: 6 }, (_, n) => `x${n} = 1\n`);
  const pull = new PullRequest();
  await pull.push({ "a.ipynb": notebook([cell(["other"]), cell([...lines, FLAW])]) });
  const run = await pull.push({ "a.ipynb": notebook([cell(["other"], "PRINTED again"), cell([...lines, "safe()"])]) });
  const review = { calls: run.calls.filter(({ pass }) => pass === "review") };
  expect(rowsOf(review).slice(-9)).toEqual([" # %%", ...lines.map((line) => ` ${line.trim()}`), `-${FLAW}`, "+safe()"]);
  expect([run.findings[0].status, run.prompts.includes("PRINTED")]).toEqual(["fixed", false]);
});

it("shows a deleted one as its source", async () => {
  const run = await new PullRequest({ "a.ipynb": notebook([cell(["gone()"])]) }).push({ "a.ipynb": null });
  expect(rowsOf(run)).toEqual(["-# %%", "-gone()"]);
});

it("calls no model when only outputs change, but checks them for tokens", async () => {
  const pull = new PullRequest({ "a.ipynb": notebook([cell(["a"])]) });
  const run = await pull.push({ "a.ipynb": notebook([cell(["a"], `key:\n${githubToken()}`)]) });
  expect([run.calls, run.verdict, run.coverage.skipped[0].reason]).toEqual([[], "request_changes", "notebook outputs"]);
});

it.each([
  ["is not valid JSON", { "a.ipynb": (old) => `${old}${FLAW}\n` }],
  ["becomes source when a key is renamed", { "a.ipynb": (old) => old.replace('"stash"', '"source"') }],
])("reads what %s", async (_what, change) => {
  const pull = new PullRequest();
  await pull.push({
    "a.ipynb": notebook([{ stash: ["1\n", "2\n", "3\n", "4\n", "5\n", ...Array(130).fill("6\n"), FLAW] }]),
  });
  expect((await pull.push(change)).verdict).toBe("request_changes");
});

it("reads prose that becomes code", async () => {
  const version = (type) => notebook([{ cell_type: type, id: "a", metadata: { a: 1, b: 2, c: 3 }, source: ["run()"] }]);
  const run = await new PullRequest({ "a.ipynb": version("markdown") }).push({ "a.ipynb": version("code") });
  expect(rowsOf(run)).toEqual(["+# %%", "+run()"]);
});

it("reads all of one that is renamed to a script", async () => {
  const text = notebook([cell(["a"], "$(reboot)")]);
  const run = await new PullRequest({ "a.ipynb": text }).push({ "a.ipynb": null, "a.sh": text });
  expect(run.prompts).toContain("$(reboot)");
});

it("offers no suggestion, which would break the JSON", async () => {
  const pull = new PullRequest();
  pull.script = (_call, { findings = [] }) =>
    findings.map((finding) => Object.assign(finding, { suggestion: "safe()" }));
  expect((await pull.push({ "a.ipynb": notebook([cell([FLAW])]) })).findings).toMatchObject([
    { suggestion: undefined },
  ]);
});

it.each(["file:lib.ipynb", "symbol:total"])("answers %s without outputs", async (name) => {
  const pull = new PullRequest(
    { "lib.ipynb": notebook([cell(["def total(a):\n", '    return a["SUM"]'])]) },
    "retrieval.enabled = true",
  );
  pull.script = (_call, answer) => Object.assign(answer, { context_requests: [name] });
  const { prompts } = await pull.push({ "a.py": "x = 1\n" });
  expect([prompts.includes('    return a["SUM"]'), prompts.includes("PRINTED")]).toEqual([true, false]);
});
