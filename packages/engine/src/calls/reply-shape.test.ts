import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { RECHECK_RESULTS } from "../passes/recheck/reply.js";
import { findingsShape } from "../passes/review/reply.js";
import { lineNumber, listOf, omissible, word } from "./reply-shape.js";

const finding = {
  path: "a.ts",
  start_line: 3,
  end_line: 4,
  quote: "f('}\\\"');",
  severity: "blocker",
  message: "M </think>",
  harm: "H",
};
const json = JSON.stringify({ findings: [finding] });
const withFields = (fields) => JSON.stringify({ findings: [{ ...finding, ...fields }] });

describe("a reply whose meaning is certain", () => {
  it.each([
    ["in a fence after prose", `Notes on {x}, a 5" nail:\n\`\`\`json\n${json}\n\`\`\`\nDone.`],
    ["after a thought", `<think>maybe {"findings":[{"path":"b"}]}</think>${json}`],
    ["after a thought that the template opened", `maybe {"findings":[{"path":"b"\n</think>\n\n${json}`],
    ["after an empty draft", `At first {"findings": []}, or {"findings": [...]}, but: ${json}`],
    ["given twice", `${json}\n${json}`],
    ["as a bare list", JSON.stringify([finding])],
    ["as a bare list in a fence", `\`\`\`json\n${JSON.stringify([finding])}\n\`\`\``],
    ["with a byte order mark", `\ufeff${json}`],
    ["with unknown fields and nulls", withFields({ confidence: 1, suggestion: null, same_as: null })],
    ["with numbers as text", withFields({ start_line: "3", end_line: "L4" })],
    [
      "in another letter case",
      json.replace("blocker", " Blocker").replace("findings", "Findings").replace("start_line", "startLine"),
    ],
  ])("is read %s", (_how, reply) => {
    expect(findingsShape().read(reply)).toEqual({
      kind: "read",
      items: [finding],
      names: [],
      fields: expect.any(Object),
    });
  });

  it("keeps a finding that has no usable place", () => {
    const { items } = findingsShape().read('{"findings":[{"severity":"note","message":"M","start_line":-1,"path":7}]}');
    expect(items).toEqual([
      { severity: "note", message: "M", path: "", start_line: 0, end_line: 0, quote: "", harm: "" },
    ]);
  });

  it("gives each requested name once", () => {
    expect(findingsShape().read('{"findings":[],"context_requests":["a"," a ",3,""]}').names).toEqual(["a"]);
  });
});

describe("any other reply", () => {
  it.each([
    ["empty", " "],
    ["prose", "No problems found."],
    ["an empty object", "{}"],
    ["an empty list", "[]"],
    ["null findings", '{"findings":null}'],
    ["cut off", json.slice(0, -5)],
    ["cut off after an empty draft", `{"findings":[]} ${json.slice(0, -5)}`],
    ["an unfinished thought", '<think>{"findings":[]}'],
    ["an answer followed by an empty one", `${json} Had it been clean: {"findings":[]}`],
    ["a broken answer followed by an empty one", `${json.replace("]", ",]")} Had it been clean: {"findings":[]}`],
    ["the list given twice, the second time empty", `${json.slice(0, -1)},"findings":[]}`],
    ["a bare list followed by an empty one", `${JSON.stringify([finding])}\n{"findings":[]}`],
    ["an answer in single quotes followed by an empty one", `${json.replaceAll('"', "'")} If none: {"findings":[]}`],
    ["an empty list beside findings under another name", JSON.stringify({ findings: [], issues: [finding] })],
    ["an empty draft in a thought, then prose", '{"findings":[]}</think>\nLine 3 loses money.'],
    ["an unknown severity", withFields({ severity: "high" })],
    ["a finding without a message", withFields({ message: "" })],
    ["deeply nested", `{"findings":${"[".repeat(500_000)}${"]".repeat(500_000)}}`],
    ["a million openings", '{"'.repeat(1_000_000)],
    ["many small objects", '{"a":1} '.repeat(200_000)],
  ])("is no clean review when %s", (_what, reply) => {
    expect(findingsShape().read(reply).kind).toBe("invalid");
  });

  it("never throws, and never loses a finding to the text around it", () => {
    const pieces = [
      "{",
      "}",
      "[",
      "]",
      '"',
      "\\",
      ":",
      ",",
      '"findings"',
      '"results"',
      "[]",
      "<think>",
      "</think>",
      "```",
      " ",
      "1",
    ];
    const noise = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((all) => all.join(""));
    fc.assert(
      fc.property(noise, noise, (before, after) => {
        expect(RECHECK_RESULTS.read(before + after).kind).toMatch(/read|invalid/);
        expect(findingsShape().read(before + json + after).items ?? [finding]).toEqual([finding]);
      }),
      { seed: 3, numRuns: 3_000 },
    );
  });
});

it("asks for every field, with null for those that may be left out, and no keyword that a strict mode refuses", () => {
  const [string, integer] = [{ type: "string" }, { type: "integer" }];
  const strict = (properties) => ({
    type: "object",
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  });
  const shape = listOf(
    "results",
    z.object({ id: word.catch(""), status: word.pipe(z.enum(["a"])), line: omissible(lineNumber) }),
  );
  const items = strict({
    id: string,
    status: { ...string, enum: ["a"] },
    line: { anyOf: [integer, { type: "null" }] },
  });
  expect(shape.schema(false)).toEqual(strict({ results: { type: "array", items } }));
  expect(shape.schema(true).properties.context_requests).toEqual({ type: "array", items: string });
});
