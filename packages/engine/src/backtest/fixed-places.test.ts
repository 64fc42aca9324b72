import { expect, it } from "vitest";
import { fixedPlacesOf, liesIn } from "./fixed-places.js";

const OLD = [
  "setup(1);",
  "start();",
  "class Cart:",
  "  def total(self):",
  "    return 1",
  "",
  "  def size(self):",
  "    return 2",
];

/** The lines of the old file that count, after a fix that replaces `removed` lines at `line`. */
function countedLines(line: number, removed: number, added: string[]): number[] {
  const text = OLD.join("\n");
  const lines = [
    ...OLD.slice(line - 1, line - 1 + removed).map((each) => `-${each}`),
    ...added.map((each) => `+${each}`),
  ];
  const after = OLD.toSpliced(line - 1, removed, ...added).join("\n");
  const places = fixedPlacesOf({
    path: "a.py",
    before: text,
    after,
    hunks: [{ oldStart: line, newStart: line, lines }],
  });
  return OLD.map((_, index) => index + 1).filter((at) =>
    liesIn(places, { path: "a.py", text }, { start: at, end: at }),
  );
}

it("counts the whole method that a fix changed, and not its neighbour", () => {
  expect(countedLines(5, 0, ["    check()"])).toEqual([4, 5]);
});

it("counts nothing of a class to which a fix only added a method", () => {
  expect(countedLines(7, 0, ["  def empty(self):", "    return 3", ""])).toEqual([]);
});

it("goes by the lines' text outside any definition", () => {
  expect(countedLines(1, 1, ["setup(2);"])).toEqual([1]);
});
