import { expect, it } from "vitest";
import { follow } from "./follow.js";

/** Each file is a whole-file hunk, such as " a|-b|+c". */
function followed({ start, end = start }, files, fields = {}) {
  const version = { id: "", kind: "file" };
  const patches = Object.entries(files).map(([path, rows]) => ({
    ...{ path, before: version, after: version, binary: false, ...fields },
    hunks: [{ oldStart: 1, newStart: 1, lines: rows.split("|") }],
  }));
  const [moved] = follow([{ path: "a", start, end }], { patches });
  return `${moved.kind} ${moved.path}:${moved.start}-${moved.end}`;
}

it.each([
  ["is in a file that was left alone", { b: "+bug" }, "unchanged a:2-2"],
  ["has lines added right before and after", { a: " x|+new| bug|+new" }, "unchanged a:3-3"],
  ["is replaced", { a: " x|-bug|+one|+two" }, "edited a:2-3"],
  ["is indented", { a: " x|-bug|+  bug" }, "edited a:2-2"],
  ["is removed", { a: " x|-bug| y" }, "edited a:1-2"],
])("follows a line that %s", (_what, files, expected) => {
  expect(followed({ start: 2 }, files)).toBe(expected);
});

it("follows a rename", () => {
  expect(followed({ start: 1 }, { b: "+new| bug" }, { oldPath: "a" })).toBe("unchanged b:2-2");
});

it("calls a range edited when lines are added inside it", () => {
  expect(followed({ start: 1, end: 2 }, { a: " x|+guard| y" })).toBe("edited a:1-3");
});

it("calls a range edited when its file becomes binary", () => {
  expect(followed({ start: 1 }, { a: " x" }, { binary: true })).toBe("edited a:1-1");
});
