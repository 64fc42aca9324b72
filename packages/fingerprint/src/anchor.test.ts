import { describe, expect, it } from "vitest";
import { anchorAround, withWordings } from "./anchor.js";
import { CopyFinder } from "./copies.js";
import { resemblanceOf } from "./resemblance.js";
import { anchorIn, fileOf } from "./sketch.fixture.js";

const copiesOf = (anchor, sketch, path) => new CopyFinder([anchor]).in(anchor, fileOf(sketch, path));
const placesOf = (...args) => copiesOf(...args).map(({ start, end }) => `${start}-${end}`);

describe("a copy of an anchor's lines", () => {
  it.each([
    ["indented, under another comment", "a.ts", "»pay(a, b); // old", "x();|\tpay(a,b); // new", ["2-2"]],
    ["wrapped", "a.ts", "»pay(a, b);", "pay(|a, b|);", ["1-3"]],
    ["twice", "a.ts", "»pay();", "pay();|x();|pay();", ["1-1", "3-3"]],
    ["inside a comment", "a.ts", "»pay();", "/*|pay();|*/", []],
    ["with another space in a string", "a.ts", '»split("a b");', 'split("ab");', []],
    ["with two shell words joined", "a.sh", "»rm -rf $dir /tmp", "rm -rf $dir/tmp", []],
    ["at another depth in Python", "a.py", "if a:|»    pay()", "if a:|    x()|pay()", []],
    ["that is a comment", "a.ts", "»// Safe.|x();", "y();|  // Safe.", ["2-2"]],
  ])("%s", (_how, path, original, text, places) => {
    expect(placesOf(anchorIn(original, path), text, path)).toEqual(places);
  });

  it("is found by a hash alone, as the first releases stored it", () => {
    const { path, start, end, hashes } = anchorIn("»pay(a, b);");
    expect(placesOf({ path, start, end, hashes }, "x();|pay(a,b);")).toEqual(["2-2"]);
  });

  it("is looked for only in the files that hold one", () => {
    const anchors = [anchorIn("»pay();"), anchorIn("»ship();"), anchorIn("»absent();")];
    const files = [fileOf("pay();", "a.ts"), fileOf("ship();|pay();", "b.ts")];
    const finder = new CopyFinder(anchors);
    const holders = anchors.map((anchor) => finder.holders(anchor, files).map(({ path }) => path));
    expect(holders).toEqual([["a.ts", "b.ts"], ["b.ts"], []]);
  });
});

it("an anchor keeps its three newest wordings, and its first", () => {
  const anchor = [1, 2, 3, 4, 5].map((each) => anchorIn(`»pay(${each});`)).reduce((old, now) => withWordings(now, old));
  const copies = copiesOf(anchor, "pay(1);|pay(2);|pay(3);|pay(4);|pay(5);");
  expect(copies.map(({ start, wording }) => [start, wording])).toEqual([
    [5, 0],
    [4, 1],
    [3, 2],
    [1, 3],
  ]);
});

it("an anchor for something missing has no copy once anything is put there", () => {
  const between = anchorAround(fileOf("open();||}|close();"), { start: 2, end: 3 });
  expect([between.start, between.end, placesOf(between, "open();|lock();|}|close();")]).toEqual([1, 4, []]);
  const top = anchorAround(fileOf("pay();"), { start: 0, end: 1 });
  expect([placesOf(top, "|pay();"), placesOf(top, "check();|pay();")]).toEqual([["2-2"], []]);
});

it.each([
  ["its function, whole", "function f() {|a();|go();|}", { sameDefinition: true, sameNeighbours: true }],
  ["a namesake", "function f() {|b();|go();|c();|}", { sameDefinition: true, sameNeighbours: false, shared: 0 }],
  ["another function", "function g() {|a();|go();|}", { sameDefinition: false, sameNeighbours: false, shared: 4 }],
])("tells how a short line in %s resembles an anchor", (_where, text, resemblance) => {
  const anchor = anchorIn("function f() {|a();|»go();|}");
  expect(resemblanceOf(anchor, copiesOf(anchor, text)[0])).toMatchObject({ ...resemblance, long: false });
});
