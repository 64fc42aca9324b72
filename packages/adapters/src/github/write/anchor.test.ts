import type { Patch } from "@demur/scope";
import { expect, it } from "vitest";
import { anchorFinder } from "./anchor.js";

const hunk = (start: number, signs: string) => ({ oldStart: start, newStart: start, lines: [...signs] });
const edited: Patch = { path: "a.ts", binary: false, hunks: [hunk(10, "   -+   "), hunk(40, "   ++   ")] };
const deleted: Patch = { path: "gone.ts", binary: false, hunks: [hunk(1, "---")] };
const image: Patch = { path: "logo.png", binary: true, hunks: [] };
const anchor = (patches: Patch[], path: string, start: number, end = start) =>
  anchorFinder(patches, async () => true)({ path, start, end });

it.each([
  ["inside a hunk", 12, 16, { start: 12, end: 16 }, true],
  ["running out of a hunk", 15, 20, { start: 15, end: 16 }, false],
  ["across two hunks", 14, 42, { start: 14, end: 16 }, false],
  ["before the first hunk", 2, 3, { start: 10, end: 10 }, false],
  ["nearer the second hunk", 35, 35, { start: 40, end: 40 }, false],
])("anchors lines %s", async (_where, start, end, lines, exact) => {
  expect(await anchor([edited], "a.ts", start, end)).toEqual({
    path: "a.ts",
    lines: { ...lines, side: "RIGHT" },
    exact,
  });
});

it("anchors on the old side of a deleted file", async () => {
  expect(await anchor([edited, deleted], "gone.ts", 2)).toMatchObject({
    lines: { side: "LEFT", end: 2 },
    exact: false,
  });
});

it("borrows another file's lines for a file that has none in the diff", async () => {
  expect(await anchor([image, edited], "elsewhere.ts", 12)).toMatchObject({ path: "a.ts", exact: false });
});

it("falls back on a whole file, and on nothing when no file changed", async () => {
  expect(await anchor([image], "a.ts", 1)).toEqual({ path: "logo.png", exact: false });
  expect(await anchor([], "a.ts", 1)).toBeUndefined();
});
