import { describe, expect, it } from "vitest";
import { parseSettings, passesGate } from "../src/index.js";
import { blind, buggy, PullRequest, REJECTED } from "./kit/index.js";

const NO_KEY = { kind: "unavailable", reason: "MODEL_KEY is not set." };

describe("the verdict", () => {
  it.each([
    ["blocker", "", "request_changes"],
    ["warning", "", "approve"],
    ["note", "", "approve"],
    ["warning", 'block_on.severities = ["blocker", "warning"]', "request_changes"],
    ["blocker", "block_on.severities = []", "approve"],
  ])("on a %s, with `%s`, is %s, new or carried", async (severity, settings, verdict) => {
    const pull = new PullRequest({}, settings);
    const findings = [{ blocking: verdict === "request_changes" }];
    expect(await pull.push({ "a.ts": buggy("alpha", severity) })).toMatchObject({ verdict, findings });
    expect(await pull.push({ "b.ts": "b();\n" })).toMatchObject({ verdict, findings, previousVerdict: verdict });
  });

  it("is incomplete while a file is owed, unless something blocks", async () => {
    const pull = new PullRequest();
    pull.script = () => REJECTED;
    expect((await pull.push({ "a.ts": buggy("alpha") })).verdict).toBe("incomplete");
    pull.script = undefined;
    expect(await pull.review()).toMatchObject({ verdict: "request_changes", previousVerdict: "incomplete" });
    pull.script = () => REJECTED;
    expect(await pull.push({ "b.ts": "b();\n" })).toMatchObject({
      verdict: "request_changes",
      coverage: { owed: [{ path: "b.ts" }] },
    });
  });

  it.each([
    ["nothing is new", () => {}],
    ["only ignored files changed", (pull) => pull.commit({ "dist/b.js": "b();\n" })],
    ["there is no key", (pull) => Object.assign(pull.commit({ "b.ts": "b();\n" }).ports, { models: NO_KEY })],
    ["no model is configured", (pull) => Object.assign(pull.ports, { models: { kind: "none" } })],
    [
      "there is no money",
      (pull) =>
        Object.assign(pull.commit({ "b.ts": "b();\n" }), { settings: `${pull.settings}\nbudget.per_pr_usd = 0.001` }),
    ],
  ])("is still set by open findings when no model is called, as %s", async (_why, arrange) => {
    const pull = new PullRequest({}, 'ignore.paths = ["dist/"]');
    await pull.push({ "a.ts": buggy("alpha") });
    arrange(pull);
    expect(await pull.review()).toMatchObject({ verdict: "request_changes", calls: [] });
  });

  it("is never given when earlier reviews cannot be listed", async () => {
    const pull = new PullRequest();
    pull.ports.history = () => Promise.reject(new Error("The host is down."));
    await expect(pull.push({ "a.ts": "a();\n" })).rejects.toThrow("The host is down.");
  });

  it("is blocked by a finding that a waiver cannot cover", async () => {
    const pull = new PullRequest();
    await pull.push({ "a.ts": buggy("alpha") });
    pull.script = blind;
    expect((await pull.review({ waivedBy: "maintainer" })).verdict).toBe("request_changes");
  });
});

it.each([
  ["approve", "fail", true],
  ["incomplete", "fail", false],
  ["incomplete", "pass", true],
  ["request_changes", "pass", false],
])("%s with gate.incomplete = %s passes: %s", (verdict, setting, passes) => {
  expect(passesGate(verdict, parseSettings(`gate.incomplete = "${setting}"`).settings)).toBe(passes);
});

it("an incomplete review that passes says so", async () => {
  const pull = new PullRequest({}, 'gate.incomplete = "pass"');
  pull.ports.models = NO_KEY;
  const { verdict, said } = await pull.push({ "a.ts": "a();\n" });
  expect([verdict, said.join()]).toEqual(["incomplete", expect.stringContaining("gate.incomplete")]);
});

describe("with no model configured", () => {
  it.each([
    ["clean code", "a();\n", "approve", []],
    [
      "a conflict marker",
      `${"<".repeat(7)} HEAD\na();\n${"=".repeat(7)}\nb();\n${">".repeat(7)} main\n`,
      "request_changes",
      ["blocker"],
    ],
    [
      "a credential",
      `use("${["ghp", "R7k2Vx9QmB4nT6wY1cZ8dF3hJ5sL0pA2eG4u"].join("_")}");\n`,
      "request_changes",
      ["blocker"],
    ],
    ["a bidirectional control", 'if (role === "user\u202e") allow();\n', "approve", ["warning"]],
  ])("the checks judge %s, and clear it once it is gone", async (_what, text, verdict, severities) => {
    const pull = new PullRequest();
    pull.ports.models = { kind: "none" };
    const first = await pull.push({ "a.ts": text });
    expect([first.verdict, first.findings.map(({ severity }) => severity)]).toEqual([verdict, severities]);
    expect(first.said.join()).toMatch(/no model read/i);
    const { findings } = await pull.push({ "a.ts": "fine();\n" });
    expect(findings.map(({ status }) => status)).toEqual(severities.map(() => "fixed"));
  });
});
