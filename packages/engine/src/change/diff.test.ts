import { expect, it } from "vitest";
import { pushed } from "../following/push.fixture.js";

const LONG = "one();|two();|three();|four();";

it("gives back the old version of an edited, a deleted and an untouched file", async () => {
  const before = { "a.ts": LONG, "b.ts": "gone();", "c.ts": "same();" };
  const { push } = await pushed(before, { "a.ts": "zero();|one();|2();|2b();|three();", "c.ts": "same();" });
  for (const [path, text] of Object.entries(before)) expect(push.oldFile(path).lines.join("|")).toBe(text);
});

it("touches added lines, and a gap only from both sides", async () => {
  const { push } = await pushed({ "a.ts": LONG }, { "a.ts": "one();|new();|two();|four();" });
  expect([1, 2, 3, 4].filter((line) => push.touches({ path: "a.ts", start: line, end: line }))).toEqual([2]);
  expect(push.touches({ path: "a.ts", start: 3, end: 4 })).toBe(true);
});

it.each([
  ["a comment and a line break", "a.ts", "a(1);// x", "// y|a(|1);", false],
  ["indentation between braces", "a.ts", "a();|b();", "  a();|\tb();", false],
  ["a line that passes another", "a.ts", "a();|b();", "b();|a();", true],
  ["a space in a string", "a.ts", 'join("");', 'join(" ");', true],
  ["a space between shell words", "a.sh", "rm -rf $dir /tmp", "rm -rf $dir/tmp", true],
  ["a second space between shell words", "a.sh", "rm -rf $dir", "rm  -rf $dir", false],
  ["indentation in Python", "a.py", "if a:|  b()|c()", "if a:|  b()|  c()", true],
  ["indentation in YAML", "a.yml", "a:|  b: 1|c: 2", "a:|  b: 1|  c: 2", true],
  ["a tab in a Makefile", "Makefile", "all:|  cc a.c", "all:|\tcc a.c", true],
  ["a directive", "a.go", "var page string", "//go:embed page.html|var page string", true],
  ["a row that begins with #", "a.csv", "a,1", "a,1|# b,2", true],
])("tells whether %s in %s is an edit of code", async (_what, path, before, after, isEdit) => {
  const { push } = await pushed({ [path]: before }, { [path]: after });
  expect(push.editsCode(path)).toBe(isEdit);
});

it("follows a rename, and leaves other paths alone", async () => {
  const { push } = await pushed({ "a.ts": LONG }, { "b.ts": LONG, "c.ts": "new();" });
  expect(["a.ts", "c.ts", "d.ts"].map((path) => push.pathNow(path))).toEqual(["b.ts", "c.ts", "d.ts"]);
});
