import { fingerprint } from "@demur/fingerprint";
import { expect, it } from "vitest";
import { fileOf, findingIn } from "./push.fixture.js";
import { callableName, enclosingRange, isWithin, likenessOf, marksIn, symbolOf } from "./surroundings.js";

const gap = (lines) => "step();|".repeat(lines);
const at = (line) => ({ start: line, end: line });

it.each([
  ["the outermost function", "class A {|  f() {|    function g() {|      x();|    }|  }|}", 4, [2, 6]],
  ["the innermost type, outside a function", "class A {|  class B {|    x = 1;|  }|}", 3, [2, 4], "A.java"],
  ["20 lines each way at the top level", `${gap(30)}x();|${gap(30)}`, 31, [11, 51]],
  ["20 lines each way in a namespace", `namespace N {|${gap(30)}x();|${gap(30)}}`, 32, [12, 52]],
  ["a function, from its first line", "x();|function f() {|}|y();", 2, [2, 3]],
  ["a function, from its last line", "x();|function f() {|}|y();", 3, [2, 3]],
])("the range around a line is %s", (_what, text, line, [start, end], path) => {
  expect(enclosingRange(fileOf(text, path), at(line))).toEqual({ start, end });
});

it("marks the nearest lines of code in the definition, up to 24 on a side", () => {
  const { above, below, symbol } = findingIn({ "a.ts": `x();|function f() {|// why||»a();|${gap(30)}}` }).surroundings;
  expect([symbol, marksIn(above).length, marksIn(below).length]).toEqual(["f", 1, 24]);
});

it.each([
  ["code alone", "»a();", false, undefined],
  ["code and a comment", "»a(); // why", true, undefined],
  ["a comment alone", "»// why|a();", false, true],
])("stores for %s only what is needed", (_what, text, hasCode, commentOnly) => {
  const { surroundings } = findingIn({ "a.ts": text });
  expect([surroundings.code !== undefined, surroundings.commentOnly]).toEqual([hasCode, commentOnly]);
});

it.each([
  ["all of it", "a();|bb();|x();|  ccc( );", 15, true],
  ["as far as the first difference", "z();|bb();|x();|ccc();", 11, false],
  ["nothing past a difference", "a();|z();|x();|z();|ccc();", 0, false],
  ["what is left", "a();|bb();|x();", 9, false],
])("of the code around some lines, counts as shared %s", (_what, text, shared, whole) => {
  const { surroundings } = findingIn({ "a.ts": "a();|bb();|»x();|ccc();" });
  expect(likenessOf(fileOf(text), at(3), surroundings)).toEqual({ shared, whole });
});

it.each(["", "A.f"])("works out the symbol %j of a finding without surroundings from its fingerprint", (symbol) => {
  const finding = { path: "a.ts", message: "M", fingerprint: fingerprint({ path: "a.ts", message: "M", symbol }) };
  expect(symbolOf(finding, [undefined, fileOf("class A {|  f() {}|}")])).toBe(symbol);
  expect(symbolOf(finding, [])).toBe(symbol === "" ? "" : undefined);
});

it("takes a nested function, but no namesake, to be within a function", () => {
  const file = fileOf("function f() {|  function g() {|    x();|  }|}|function fg() {|  x();|}");
  expect([3, 7].map((line) => isWithin(file, line, "f"))).toEqual([true, false]);
});

it.each(["constructor", "__init__", "__construct", "initialize", "init"])("calls %s by its type's name", (name) => {
  expect(callableName({ name, parents: ["Shop", "Order", "Cart"] })).toBe("Cart");
  expect([callableName({ name, parents: [] }), callableName({ name: "f", parents: ["Cart"] })]).toEqual([name, "f"]);
});
