import { expect, it } from "vitest";
import { reindented } from "./reindent.js";

const fitted = (lines, original) => reindented(lines.split("|"), original.split("|"))?.join("|");

it.each([
  ["adds only what is missing", "  a|  |    b", "    x", "    a||      b"],
  ["looks past blank lines for the first", " |a", "  |    x", "|    a"],
  ["swaps spaces for a tab", "  a|  b", "\tx", "\ta|\tb"],
  ["gives up on a line that is shallower than the first", "    a|  b", "  x", undefined],
  ["gives up on spaces under a tab", "a|  b", "\t\tx", undefined],
  ["gives up on spaces after tabs", "\t\ta|\t\t  b", "\t\tx", undefined],
  ["allows the one space of a block comment", "\t/*|\t *  a|\t */", "\tx", "\t/*|\t *  a|\t */"],
  ["allows a tab inside a line", "  a\tb", "  x", "  a\tb"],
  ["allows a mix that the cited lines have", "\ta|\t  b", "\tx|\t  y", "\ta|\t  b"],
  ["allows any style at the top level", "a {|\tb|}", "x", "a {|\tb|}"],
  ["mends the first line alone past a blank one", "a| |    b", "    x", "    a| |    b"],
  ["mends the first line alone where the cited lines end shallower", "a|    b|  }", "    x|  }| ", "    a|    b|  }"],
  ["shifts every line where they do not", "a(|  b)", "    x", "    a(|      b)"],
  ["shifts every line if one has no indentation", "a|b", "  x|y", "  a|  b"],
])("%s", (_what, lines, original, expected) => {
  expect(fitted(lines, original)).toBe(expected);
});

it.each([
  "try:",
  "f(",
  "x = [ ",
  "f =>",
  "loop do",
  "list.each do |item|",
  "; then",
  "if ok",
  "while x > 1",
  "def pay",
])("takes the line after %j for its body", (opening) => {
  expect(reindented([opening, "  body"], ["  x"])).toEqual([`  ${opening}`, "    body"]);
});

it.each(["f(x);", "x = {a}", "undo", "if (a) b;", "x = a if b", "iffy()"])(
  "takes the line after %j for the next statement",
  (first) => {
    expect(reindented([first, "  next"], ["  x"])).toEqual([`  ${first}`, "  next"]);
  },
);
