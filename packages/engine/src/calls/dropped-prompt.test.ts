import { expect, it } from "vitest";
import { droppedMuchOfPrompt, failedToGrow } from "./dropped-prompt.js";

const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
const TEXTS = {
  code: lines(900, (at) => `  const total${at} = items.reduce(add, ${at});`),
  "padded columns": lines(400, (at) => `name${at}`.padEnd(90) + `${at * 7}`.padStart(100)),
  rulers: lines(300, () => `# ${"=-".repeat(60)}`),
  "long words": lines(400, () => "internationalization responsibilities implementation characteristics"),
  "a short prompt": lines(80, (at) => `run(step${at}, options, ${at});`),
};
const said = (...names) => names.map((name) => ({ role: "user", text: TEXTS[name] }));
const isCut = (name, tokens) => droppedMuchOfPrompt({ messages: said(name), tokens });

// The fewest tokens that any of o200k, cl100k, Llama 3, Gemma 3, DeepSeek V3 and Claude 2 makes of each text.
const FEWEST = { code: 10800, "padded columns": 2704, rulers: 3899, "long words": 2399, "a short prompt": 720 };

it.each(Object.entries(FEWEST))("believes a tokenizer's count of %s", (name, tokens) => {
  expect(isCut(name, tokens)).toBe(false);
});

it.each(Object.keys(TEXTS))("believes an estimate of %s, wherever it lies", (name) => {
  const estimate = Math.ceil(TEXTS[name].length / 4);
  expect([estimate, Math.ceil(estimate / 1_024) * 1_024].filter((tokens) => isCut(name, tokens))).toEqual([]);
});

it.each([
  ["half of a window that it barely passed", 5_122, true],
  ["a whole window", 8_192, true],
  ["under half of an estimate", 4_500, true],
  ["a rough estimate", 6_500, false],
])("judges code that was counted as %s", (_as, tokens, cut) => {
  expect(isCut("code", tokens)).toBe(cut);
});

it("allows for cached instructions that a server leaves out of its count", () => {
  expect(isCut("a short prompt", 5)).toBe(false);
});

it.each([
  ["a tokenizer", (name) => FEWEST[name]],
  ["four characters a token", (name) => TEXTS[name].length / 4],
  ["six characters a token", (name) => TEXTS[name].length / 6],
])("believes a round that is counted by %s, unless the earlier message is left out", (_how, countOf) => {
  const grows = (first, added, tokens) =>
    !failedToGrow({ messages: said(first), tokens: countOf(first) }, { messages: said(first, added), tokens });
  for (const added of Object.keys(TEXTS)) {
    expect([added, grows("code", added, countOf("code") + countOf(added))]).toEqual([added, true]);
  }
  for (const first of ["code", "rulers"])
    expect([first, grows(first, "code", countOf("code"))]).toEqual([first, false]);
});
