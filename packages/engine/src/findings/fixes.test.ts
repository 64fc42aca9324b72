import { describe, expect, it } from "vitest";
import { Exhibit } from "../excerpts/exhibit.js";
import { isEdited } from "../following/changed-line.js";
import { findingIn, pushed } from "../following/push.fixture.js";
import { quoteFinder } from "../passes/recheck/find-fix.js";
import { createMasker } from "../secrets/masker.js";
import { fixAt } from "./fixes.js";
import { track } from "./track.js";

const pay = (...lines) => ["function pay(order) {", ...lines, "}"].join("|");
const [OPEN, TAKE, GUARD] = ["open(order);", "»takeTheWholeAmount(order);", "requirePositive(order);"];
const numbered = (name, count) => Array.from({ length: count }, (_, at) => `${name}${at}();`);

function editedLines(push) {
  const exhibit = new Exhibit(push);
  exhibit.add(
    push.patches.map(({ path }) => ({ path, start: 1, end: 1e3 })),
    1e9,
  );
  return exhibit.changedLines().filter((line) => isEdited(line, push, false));
}

async function fixOf(before, after, quote, path = "a.ts") {
  const { push } = await pushed(before, after);
  const [line] = quoteFinder(editedLines(push), createMasker(["our-own-provider-key"]).mask, false)({ path, quote });
  return line && fixAt(line, findingIn({ "z.ts": TAKE }), push);
}

it.each([
  ["an added line", "a();|c();", "a();|b();|c();", ["+b();"]],
  ["removed lines", "a();|b();|x();|c();", "a();|c();", ["-b();", "-x();"]],
  ["only the new one of lines that were indented", "a();|b();", "  a();|  x();|  b();", ["+x();"]],
  ["lines that swapped places as they were indented", "a();|b();", " b();| a();", ["-a();", "-b();", "+b();", "+a();"]],
  ["no comments and white space", "a(1);// x", "// y|a(|1);", []],
  [
    "only the first line of a function that moved",
    `${pay(OPEN)}|${numbered("a", 9).join("|")}`,
    `${numbered("a", 9).join("|")}|${pay(OPEN)}`,
    ["-function pay(order) {", "+function pay(order) {"],
  ],
])("a quote may be of %s", async (_what, before, after, edited) => {
  const { push } = await pushed({ "a.ts": before }, { "a.ts": after });
  const told = editedLines(push).map(
    ({ side, file, line }) => (side === "added" ? "+" : "-") + file.lines[line - 1].trim(),
  );
  expect(told).toEqual(edited);
});

describe("a quote", () => {
  const after = { "a.ts": pay(OPEN, GUARD, TAKE, 'f("our-own-provider-key");', "go();") };
  it.each([
    [`  ${GUARD}\n`, 3],
    [`\`${GUARD}\``, 3],
    [`\`\`\`ts\n${GUARD}\n\`\`\``, 3],
    [`3 + ${GUARD}`, 3],
    [`  13   ${GUARD}`, 3],
    [`+ ${GUARD}`, 3],
    [`// the guard\n}\nabsent();\n${GUARD}`, 3],
    [`${GUARD} takeTheWholeAmount(order);`, 3],
    [`${GUARD} absent();`, undefined],
    ["requireP", 3],
    ["require", undefined],
    ["go();", 6],
    ['f("[masked]");', 5],
    [`// ${GUARD}`, undefined],
    [OPEN, undefined],
  ])("%j is found at line %s", async (quote, line) => {
    expect((await fixOf({ "a.ts": pay(OPEN, TAKE) }, after, quote))?.line).toBe(line);
  });

  it("is looked for first in the file named, then among added lines, and as a whole line before a part", async () => {
    const both = { "a.ts": GUARD, "b.ts": `${OPEN}|${GUARD}` };
    expect(await fixOf({}, both, GUARD, "b/b.ts")).toMatchObject({ path: "b.ts" });
    expect(await fixOf({ "a.ts": GUARD }, { "a.ts": "x();", "b.ts": GUARD }, GUARD, "c.ts")).toMatchObject({
      path: "b.ts",
    });
    expect(await fixOf({}, { "a.ts": `if (x) ${GUARD}|${GUARD}` }, GUARD)).toMatchObject({ line: 2 });
  });

  it.each([
    [1, 2, [3, 6]],
    [8, 8, [5, 17]],
  ])("with %i lines added above it and %i below spans lines %j", async (above, below, [start, end]) => {
    const added = pay(OPEN, ...numbered("a", above), GUARD, ...numbered("b", below), TAKE);
    const others = { "b.ts": numbered("c", 30).join("|") };
    expect(await fixOf({ "a.ts": pay(OPEN, TAKE) }, { "a.ts": added, ...others }, GUARD)).toMatchObject({ start, end });
  });

  it("of a removed line gives its gap, and how often the line is there anyway", async () => {
    const before = { "a.ts": `${GUARD}|${OPEN}|${GUARD}` };
    expect(await fixOf(before, { "a.ts": `${GUARD}|${OPEN}` }, GUARD)).toMatchObject({ line: 2, start: 2, copies: 1 });
    expect(await fixOf(before, {}, GUARD)).toMatchObject({ line: 1, copies: 0 });
  });
});

describe("a fix", () => {
  async function followed(original, fixed, after, quote, options) {
    const fixedBy = await fixOf(original, fixed, quote);
    const { push, change } = await pushed(fixed, after);
    const recalled = { finding: findingIn(fixed, { state: "fixed", fixedBy }), commit: "old" };
    const diffs = { push: options?.lost ? undefined : push, change, since: new Map() };
    const rules = { blocks: () => true, isSkipped: () => false, nearbyFixes: true, isCurrent: true };
    const [{ was, event }] = track([recalled], diffs, rules);
    return event === "none" ? `${was.by.path}:${was.by.line}` : undefined;
  }
  const beside = (after, options) =>
    followed({ "a.ts": pay(OPEN, TAKE) }, { "a.ts": pay(OPEN, "if (!ok)", GUARD, TAKE) }, after, GUARD, options);
  const FIXED = pay(OPEN, "if (!ok)", GUARD, TAKE);
  const PAD = numbered("pad", 20).join("|");

  it.each([
    ["lines are added above", { "a.ts": `x();|${FIXED}` }, "a.ts:5"],
    ["its file is renamed", { "b.ts": FIXED }, "b.ts:4"],
    ["its function moves to another file", { "a.ts": "x();", "b.ts": `${PAD}|${FIXED}` }, "b.ts:24"],
    ["its function is edited as it moves", { "a.ts": "x();", "b.ts": FIXED.replace("|}", "|x();|}") }, "b.ts:4"],
    ["another of its lines is edited", { "a.ts": FIXED.replace("!ok", "false") }, undefined],
    ["a comment is opened above it", { "a.ts": pay(OPEN, "/*", "if (!ok)", GUARD, "*/", TAKE) }, undefined],
    ["the flaw moves above it", { "a.ts": pay(OPEN, TAKE, "if (!ok)", GUARD) }, undefined],
    ["the flaw moves to another file", { "a.ts": pay(OPEN, "if (!ok)", GUARD), "b.ts": `${PAD}|${TAKE}` }, undefined],
  ])("beside its finding, when %s", async (_when, after, place) => {
    expect(await beside(after)).toBe(place);
    expect(await beside(after, { lost: true })).toBe(place);
  });

  const caller = (name, ...lines) => ({ "a.ts": pay(TAKE), "b.ts": [`function ${name}() {`, ...lines, "}"].join("|") });
  it.each([
    ["its function is renamed", caller("g", GUARD, "pay();"), "b.ts:2"],
    ["its neighbours change", caller("f", "x();", GUARD, "y();"), "b.ts:3"],
    ["it moves down its function", caller("f", "pay();", "x();", "y();", GUARD), undefined],
    ["it is joined to its neighbour", caller("f", `${GUARD} pay();`), "b.ts:2"],
    ["it ends up in another function", caller("g", "x();", GUARD, "y();"), undefined],
    ["the flaw moves down", { ...caller("f", GUARD, "pay();"), "a.ts": `${PAD}|${pay(TAKE)}` }, "b.ts:2"],
  ])("in a caller, when %s", async (_when, after, place) => {
    expect(await followed(caller("f", "pay();"), caller("f", GUARD, "pay();"), after, GUARD)).toBe(place);
  });

  it.each([
    ["one of its neighbours", caller("f", GUARD, "x();"), "b.ts:2"],
    ["none of them", caller("f", "x();", GUARD, "y();"), "b.ts:3"],
    ["none of them, in another function", caller("g", "x();", GUARD, "y();"), undefined],
  ])("whose commit is gone, with %s", async (_what, after, place) => {
    expect(await followed(caller("f", "pay();"), caller("f", GUARD, "pay();"), after, GUARD, { lost: true })).toBe(
      place,
    );
  });

  it.each([
    ["stays while the line stays away", `x();|${pay(TAKE)}`, "a.ts:3"],
    ["is undone when the line is back", pay(TAKE, OPEN), undefined],
  ])("that removed a line %s", async (_what, after, place) => {
    expect(await followed({ "a.ts": pay(OPEN, TAKE) }, { "a.ts": pay(TAKE) }, { "a.ts": after }, OPEN)).toBe(place);
  });
});
