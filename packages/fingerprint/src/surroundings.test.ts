import { expect, it } from "vitest";
import { anchorIn, fileOf } from "./sketch.fixture.js";
import { isDisplaced, isWithin, likenessOf, marksIn } from "./surroundings.js";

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
  expect(fileOf(text, path).around(at(line))).toEqual({ start, end });
});

it("marks the nearest lines of code in the definition, up to 24 on a side", () => {
  const { above, below, symbol } = anchorIn(`x();|function f() {|// why||»a();|${gap(30)}}`).surroundings;
  expect([symbol, marksIn(above).length, marksIn(below).length]).toEqual(["f", 1, 24]);
});

it.each([
  ["all of it", "a();|bb();|x();|  ccc( );", 15, true],
  ["as far as the first difference", "z();|bb();|x();|ccc();", 11, false],
  ["nothing past a difference", "a();|z();|x();|z();|ccc();", 0, false],
  ["what is left", "a();|bb();|x();", 9, false],
])("of the code around some lines, counts as shared %s", (_what, text, shared, whole) => {
  const { surroundings } = anchorIn("a();|bb();|»x();|ccc();");
  expect(likenessOf(fileOf(text), at(3), surroundings)).toEqual({ shared, whole });
});

it.each([
  ["gains a neighbour", "function f() {|a();|z();|»x();|b();|}", false],
  ["is in a function that was renamed", "function g() {|a();|»x();|b();|}", false],
  ["passes a neighbour", "function f() {|»x();|a();|b();|}", true],
  ["is in another function", "function g() {|c();|»x();|}", true],
])("tells whether a line that %s is displaced", (_what, text, displaced) => {
  const then = anchorIn("function f() {|a();|»x();|b();|}");
  expect(isDisplaced(then.surroundings, anchorIn(text).surroundings)).toBe(displaced);
});

it("takes a nested function, but no namesake, to be within a function", () => {
  expect(["f", "f.g", "fg"].map((symbol) => isWithin(symbol, "f"))).toEqual([true, true, false]);
});
