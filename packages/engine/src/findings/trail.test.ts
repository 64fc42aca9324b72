import { expect, it } from "vitest";
import { pushed } from "./push.fixture.js";

const LONG = "one();|two();|three();|four();";

it.each([
  ["an added line", "a();|c();", "a();|b();|c();", ["2 +b();"]],
  ["a removed line, at the line after the gap", "a();|b();|x();|c();", "a();|c();", ["2 -b();", "2 -x();"]],
  ["a replacement, without its comment", "a();", "b();// why|c();", ["1 -a();", "1 +b();", "2 +c();"]],
  ["only the new one of lines that were indented", "a();|b();", "  a();|  x();||  b();", ["2 +x();"]],
  ["lines that swapped places as they were indented", "a();|b();", " b();| a();", ["1 +b();", "2 +a();"]],
  ["nothing for comments and white space", "a(1);// x", "// y|a(|1);", []],
])("tells as changed %s", async (_what, before, after, changed) => {
  const { trail } = await pushed({ "a.ts": before }, { "a.ts": after });
  expect(trail.changedLines("a.ts").map(({ line, sign, code }) => `${line} ${sign}${code.trim()}`)).toEqual(changed);
});

it("gives back the old version of an edited, a deleted and an untouched file", async () => {
  const before = { "a.ts": LONG, "b.ts": "gone();", "c.ts": "same();" };
  const { trail } = await pushed(before, { "a.ts": "zero();|one();|2();|2b();|three();", "c.ts": "same();" });
  for (const [path, text] of Object.entries(before)) expect(trail.oldFile(path).lines.join("|")).toBe(text);
});

it("takes only added lines for added, and not those that close a gap", async () => {
  const { trail } = await pushed({ "a.ts": LONG }, { "a.ts": "one();|new();|two();|four();" });
  const added = [1, 2, 3, 4].filter((line) => trail.isAdded({ path: "a.ts", start: line, end: line }));
  expect(added).toEqual([2]);
});

it("takes nothing in a table for a comment", async () => {
  const { trail } = await pushed({ "a.csv": "a,1" }, { "a.csv": "a,1|# b,2" });
  expect(trail.oldFile("a.csv").lines).toEqual(["a,1"]);
  expect(trail.keepsCode("a.csv", trail.editsAt("a.csv")[0])).toBe(false);
});

it("follows a rename, and leaves other paths alone", async () => {
  const { trail } = await pushed({ "a.ts": LONG }, { "b.ts": LONG, "c.ts": "new();" });
  expect(["a.ts", "c.ts", "d.ts"].map((path) => trail.pathNow(path))).toEqual(["b.ts", "c.ts", "d.ts"]);
});
