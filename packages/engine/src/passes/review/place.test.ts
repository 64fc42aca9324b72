import { describe, expect, it } from "vitest";
import { pushed } from "../../following/push.fixture.js";
import { createMasker } from "../../secrets/masker.js";
import { Placer, spellingsOf } from "./place.js";

const lines = (name, count) => Array.from({ length: count }, (_, at) => `${name}${at + 1}();`).join("|");

async function placed(before, after, fields, base = before) {
  const { files, push, change } = await pushed(before, after, base);
  const [whole, shown] = [change, push].map(({ patches }) => new Map(patches.map((patch) => [patch.path, patch])));
  const finding = { path: "a.ts", start_line: 0, end_line: 0, quote: "", severity: "note", message: "M", harm: "H" };
  const placer = new Placer({ files, masker: createMasker(["our-own-provider-key"]) }, whole, shown);
  return placer.place({ ...finding, ...fields }, [...shown.keys()]);
}
const told = ({ path, start, end, missing, approximate }) =>
  [`${path}:${start}-${end}`, missing, approximate && "roughly"].filter(Boolean).join(" ");
const placeOf = async (...args) => told(await placed(...args));

describe("a quote", () => {
  const after = { "a.ts": `${lines("a", 3)}|const total = price * count;|go();|${lines("b", 3)}` };
  it.each([
    ["\n```ts\nconst total = price*count;\n```", {}, "a.ts:4-4"],
    ["  `go();` ", {}, "a.ts:5-5"],
    ["15 + go();", {}, "a.ts:5-5"],
    ["15: go();", {}, "a.ts:5-5"],
    ["+go();", {}, "a.ts:5-5"],
    ["const total = ...", {}, "a.ts:4-4"],
    ["const tot…", {}, "a.ts:4-4"],
    ["count", {}, "a.ts:1-1 roughly"],
    ["count", { start_line: 4 }, "a.ts:4-4"],
    ["go();", { start_line: 3, end_line: 1 }, "a.ts:5-7"],
    ["absent();", { start_line: 7, end_line: 8 }, "a.ts:7-8 roughly"],
    ["absent();", { start_line: 8, end_line: 99 }, "a.ts:8-8 roughly"],
    ["absent();", { start_line: 9, end_line: 11 }, "a.ts:1-1 roughly"],
  ])("%j with %j is at %s", async (quote, fields, place) => {
    expect(await placeOf({}, after, { quote, ...fields })).toBe(place);
  });

  const twice = (first, second) => ({
    "a.ts": `go();|${lines("a", 70)}|go();|${lines("b", 9)}|${first}|go();|${second}`,
  });
  it.each([
    ["the number given", 1, "a.ts:1-1"],
    ["the one in a hunk", 70, "a.ts:83-83"],
    ["the one in a hunk, with no number", 0, "a.ts:83-83"],
  ])("of equal lines means %s", async (_which, start_line, place) => {
    expect(await placeOf(twice("x();", "z();"), twice("y();", "z();"), { quote: "go();", start_line })).toBe(place);
  });

  it("of equal lines means one near a hunk before one far from any", async () => {
    const text = (last) => ({ "a.ts": `go();|${lines("a", 70)}|go();|${lines("b", 20)}|${last}` });
    expect(await placeOf(text("x();"), text("y();"), { quote: "go();", start_line: 2 })).toBe("a.ts:72-72");
  });

  it.each([
    ["what replaced it", "a1();|x();|y();|a5();", "a3();", "a.ts:3-3"],
    ["the last line that replaced it", "a1();|x();|a5();", "a4();", "a.ts:2-2"],
    ["both sides of its gap", "a1();|a2();|a4();|a5();", "a3();", "a.ts:2-3"],
    ["the top of the file", "a2();|a3();|a4();|a5();", "a1();", "a.ts:1-1 top"],
    ["the bottom of the file", "a1();|a2();", "a4();", "a.ts:2-2 bottom"],
    ["its old line in a deleted file", undefined, "a4();", "a.ts:4-4 file"],
  ])("of a removed line cites %s", async (_what, text, quote, place) => {
    expect(await placeOf({ "a.ts": lines("a", 5) }, text ? { "a.ts": text } : {}, { quote })).toBe(place);
  });

  it("that is nowhere goes to the first edit, or with a number past the end to the last", async () => {
    const before = { "a.ts": lines("a", 9) };
    const after = { "a.ts": before["a.ts"].replace("a2", "x").replace("a5", "y").replace("a8", "z") };
    expect(await placeOf(before, after, {})).toBe("a.ts:2-2 roughly");
    expect(await placeOf(before, after, { start_line: 50 })).toBe("a.ts:8-8 roughly");
  });
});

describe("cited lines are widened", () => {
  const before = { "a.ts": "a1();|a2();|guard();|a3();|a4();" };
  const after = { "a.ts": "a1();|a2();|a3();|a4();" };
  it.each([
    ["over a gap below them", "a2();", "a.ts:2-3"],
    ["over a gap above them", "a3();", "a.ts:2-3"],
    ["over no gap that they do not touch", "a4();", "a.ts:4-4"],
  ])("%s", async (_how, quote, place) => {
    expect(await placeOf(before, after, { quote })).toBe(place);
  });

  it.each([
    ["a2();", "a.ts:2-2"],
    ["a3();", "a.ts:3-3"],
  ])("over no gap if %s is the change's own", async (quote, place) => {
    expect(await placeOf(before, after, { quote }, {})).toBe(place);
  });

  it.each([
    ["the first line", "guard();|a1();|a2();", "a1();", "a.ts:1-1 top"],
    ["the last line", "a1();|a2();|guard();", "a2();", "a.ts:2-2 bottom"],
    ["the last line but one", "a1();|guard();|a2();", "a1();", "a.ts:1-1"],
  ])("to an end of the file, or not, from %s of the change's own", async (_where, text, quote, place) => {
    expect(await placeOf({ "a.ts": text }, { "a.ts": "a1();|a2();" }, { quote }, {})).toBe(place);
  });

  it("over a gap, though the change added the next line but one, and not if they are new themselves", async () => {
    expect(await placeOf(before, { "a.ts": "a1();|new();|a2();|a3();|a4();" }, { quote: "a3();" })).toBe("a.ts:3-4");
    const cited = { quote: "new();", start_line: 2, end_line: 3 };
    expect(await placeOf(before, { "a.ts": "a1();|new();|a2();|a3();|a4();" }, cited)).toBe("a.ts:2-3");
  });

  it("past brackets, comments and blank lines, to code", async () => {
    const text = (guard) => ({ "a.ts": `a1();|}|${guard}// why||a2();` });
    expect(await placeOf(text("guard();|"), text(""), { quote: "guard();" })).toBe("a.ts:1-5");
    expect(await placeOf({}, text(""), { start_line: 4 })).toBe("a.ts:1-5 roughly");
  });
});

describe("a path", () => {
  const after = { "src/a.ts": "first();", "lib/b.ts": "x();|second(order, total);", "app/b.ts": "third();" };
  it.each([
    [{ path: "A.TS", quote: "first();" }, "src/a.ts:1-1"],
    [{ path: "/home/repo/src/a.ts" }, "src/a.ts:1-1 roughly"],
    [{ path: "src/a.ts", quote: "second(order, total);" }, "lib/b.ts:2-2"],
    [{ path: "src/a.ts", quote: "second(order" }, "src/a.ts:1-1 roughly"],
    [{ path: "b.ts", quote: "second(order" }, "lib/b.ts:2-2"],
    [{ path: "unknown.ts", start_line: 2 }, "app/b.ts:1-1 roughly"],
  ])("in %j is taken for %s", async (fields, place) => {
    expect(await placeOf({}, after, fields)).toBe(place);
  });

  it("may be a file's old name", async () => {
    const after = { "0.ts": "x();", "b.ts": `${lines("a", 9)}|y();` };
    expect(await placeOf({ "a.ts": lines("a", 9) }, after, { start_line: 10 })).toBe("b.ts:10-10 roughly");
  });

  it.each([
    [" `src/a.ts` ", "src/a.ts"],
    ['"src/\\u00e9.ts"', "src/é.ts"],
    ['"src/a.ts', '"src/a.ts'],
    [".\\src\\a.ts", "src/a.ts"],
    ["//a/src/b/a.ts", "src/b/a.ts"],
    ["lib/a/x.ts", "lib/a/x.ts"],
    ["../a.ts", undefined],
    ["a\0.ts", undefined],
    ["x".repeat(4_096), undefined],
  ])("%#: is read without its decorations", (reported, plainest) => {
    expect(spellingsOf(reported).at(-1)).toBe(plainest);
  });
});

it.each([
  [{ start_line: 9 }, "better();"],
  [{ start_line: 2, end_line: 3 }, "better();"],
  [{ start_line: 1, end_line: 2 }, undefined],
  [{ start_line: 2, end_line: 9 }, undefined],
  [{ start_line: 2, quote: "charge(order" }, undefined],
  [{ suggestion: 'use("our-own-provider-key");' }, undefined],
])("a suggestion with %j is kept only where both its ends are sure", async (fields, suggestion) => {
  const after = { "a.ts": "a();|charge(order);|b();|c();" };
  expect((await placed({}, after, { quote: "charge(order);", suggestion: "better();", ...fields })).suggestion).toBe(
    suggestion,
  );
});
