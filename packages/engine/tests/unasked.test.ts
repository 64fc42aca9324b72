import { expect, it } from "vitest";
import { type Files, filler, PullRequest } from "./kit/index.js";

const ON = "[retrieval]\nenabled = true";
const define = (name: string, body: string) => `export function ${name}(input) {\n  ${body};\n}\n`;
const CHARGE = { "pay.ts": define("chargeCard", "WANTED") };

async function firstRound(base: Files, change: Files, settings = ON): Promise<string> {
  const { calls } = await new PullRequest(base, settings).push(change);
  return calls[0]?.text ?? "";
}

it.each<[string, Files, Files]>([
  ["the definition of a new call", CHARGE, { "a.ts": define("start", "chargeCard(input)") }],
  [
    "the definition of a removed call",
    { ...CHARGE, "a.ts": define("start", "chargeCard(input)") },
    { "a.ts": define("start", "return") },
  ],
  [
    "what a callee in the same file calls in turn",
    {
      "a.ts":
        define("inner", "WANTED") + define("outer", "inner(input)") + filler("x", 9) + define("start", "outer(1)"),
    },
    { "a.ts": (text) => text.replace("outer(1)", "outer(2)") },
  ],
  [
    "the definition of a constant",
    { "limits.ts": "export const MAX_WAIT = WANTED;\n" },
    { "a.ts": define("start", "return MAX_WAIT") },
  ],
  [
    "the other uses of a field that is assigned",
    { "clock.ts": define("tick", "WANTED(input.retryLimit)") },
    { "a.ts": define("start", "input.retryLimit = 0") },
  ],
  [
    "the other uses of a key",
    { "mail.ts": define("send", 'WANTED("mail.enabled")') },
    { "a.ts": define("start", 'setting("mail.enabled")') },
  ],
  [
    "what a caller of an edited function does with its result",
    { "a.ts": define("totalOf", "return 1"), "b.ts": define("show", `totalOf(input);\n${filler("x", 9)}  WANTED`) },
    { "a.ts": define("totalOf", "return null") },
  ],
  [
    "of two namesakes, the one that is imported",
    { "other.ts": define("run", "UNWANTED"), "lib/runner.ts": define("run", "WANTED") },
    { "a.ts": `import { run } from "./lib/runner";\n${define("start", "run(input)")}` },
  ],
  [
    "a body rather than its prototype",
    { "io.h": "int read_all(void); /* UNWANTED */\n", "disk.c": "int read_all(void) {\n  return WANTED;\n}\n" },
    { "a.c": '#include "io.h"\nint start(void) {\n  return read_all();\n}\n' },
  ],
])("attaches %s", async (_what, base, change) => {
  const prompt = await firstRound(base, change);
  expect(prompt).toMatch(/\bWANTED/);
  expect(prompt).not.toContain("UNWANTED");
});

it.each<[string, Files, string, string?]>([
  ["a name in a comment", CHARGE, "// chargeCard(input)"],
  ["a namesake of a local variable", { "b.ts": "export const total = WANTED;\n" }, "return total"],
  ["a namesake in another language", { "pay.py": "def chargeCard(x):\n    WANTED\n" }, "chargeCard(input)"],
  ["a namesake in a test", { "pay.test.ts": CHARGE["pay.ts"] }, "chargeCard(input)"],
  ["an ignored file", CHARGE, "chargeCard(input)", `${ON}\n[ignore]\npaths = ["pay.ts"]`],
  ["anything with retrieval off", CHARGE, "chargeCard(input)", ""],
])("does not attach %s", async (_what, base, line, settings) => {
  expect(await firstRound(base, { "a.ts": define("start", line) }, settings)).not.toContain("WANTED");
});

it("keeps within half of max_kb, and cuts nothing", async () => {
  const names = ["stepOne", "stepTwo", "stepSix"];
  const base = Object.fromEntries(names.map((name) => [`${name}.ts`, define(name, `${filler("x", 25)}END_OF_STEP`)]));
  const change = { "a.ts": define("start", names.map((name) => `${name}()`).join(";")) };
  const prompt = await firstRound(base, change, `${ON}\nmax_kb = 3`);
  expect([prompt.match(/const x0 /g)?.length, prompt.match(/END_OF_STEP/g)?.length]).toEqual([2, 2]);
});

it("says when an edited function has no callers out of sight", async () => {
  const prompt = await firstRound({ "a.ts": define("totalOf", "return 1") }, { "a.ts": define("totalOf", "return 2") });
  expect(prompt).toContain("callers:totalOf: no uses but those shown");
});

it("masks a credential in what it attaches", async () => {
  const base = { "pay.ts": define("chargeCard", 'WANTED("our-own-key-0123456789")') };
  const change = { "a.ts": define("start", "chargeCard(input)") };
  const { prompts } = await new PullRequest(base, ON).push(change, { secrets: ["our-own-key-0123456789"] });
  expect(prompts).toContain('WANTED("[masked]")');
});

it("looks nothing up for a line that is too long to be anything but data or a bundle", async () => {
  const calls = (count: number) => ({ "a.ts": `${"chargeCard(input);".repeat(count)}\n` });
  expect(await firstRound(CHARGE, calls(2))).toContain("WANTED");
  expect(await firstRound(CHARGE, calls(6000))).not.toContain("WANTED");
});
