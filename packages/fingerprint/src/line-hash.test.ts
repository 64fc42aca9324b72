import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hashLines, lineFinder } from "./index.js";

describe("hashLines", () => {
  // Pull requests hold these values. A change that breaks this test orphans their findings.
  it("keeps its format", () => {
    expect(hashLines("a.ts", ["  refund(order, key);"])).toMatchInlineSnapshot(`"fI_yk4pCfi"`);
    expect(hashLines("a.py", ["if é:", "\treturn '😀'"])).toMatchInlineSnapshot(`"i_lrmwki0f"`);
    expect(hashLines("a.ts", [])).toMatchInlineSnapshot(`"fAAAAAAAA0"`);
  });

  it("ignores white space, line endings and wrapping", () => {
    expect(hashLines("a.ts", ["\tf(\r", "", "  a, b", ")  "])).toBe(hashLines("a.ts", ["f(a,b)"]));
  });

  it.each(["a.py", "ci/a.yml", "Makefile", "rules.mk", "A.hs", "a.fs", "a.sass", "pkg/BUILD", "a.yaml.j2"])(
    "counts indentation, and no other white space, in %s",
    (path) => {
      expect(hashLines(path, ["  a = 1"])).not.toBe(hashLines(path, ["    a = 1"]));
      expect(hashLines(path, ["  a = 1"])).toBe(hashLines(path, ["    ", "  a=1 \r"]));
    },
  );

  it("notices reordering", () => {
    expect(hashLines("a.ts", ["a", "b"])).not.toBe(hashLines("a.ts", ["b", "a"]));
  });
});

describe("lineFinder", () => {
  it("finds every copy, however it is wrapped, and only as whole lines", () => {
    const find = lineFinder(["", "f(a, b)", "", "f(", "", "  a, b)", "x = f(a, b)"]);
    expect(find(hashLines("a.ts", ["f(a,b)"]))).toEqual([
      { start: 2, end: 2 },
      { start: 4, end: 6 },
    ]);
  });

  it.each([hashLines("a.ts", [" "]), "", "not a hash", "fAAAAAAAAzzzzzzzz"])("finds %j nowhere", (hash) => {
    expect(lineFinder(["", "a", " "])(hash)).toEqual([]);
  });

  it("agrees with comparing the text of every run", () => {
    const lines = fc.array(fc.string({ unit: fc.constantFrom("a", "b", " ", "\uffff"), maxLength: 3 }), {
      maxLength: 12,
    });
    fc.assert(
      fc.property(fc.boolean(), lines, fc.nat(11), fc.nat(3), (indented, file, from, count) => {
        const squeeze = (run) =>
          run
            .filter((line) => line.trim())
            .map((line) => line.replace(indented ? /(?<=\S.*) /g : / /g, ""))
            .join("");
        const cited = file.slice(from, from + count + 1);
        const expected = [];
        for (let start = 1; start <= file.length; start++) {
          for (let end = start; end <= file.length; end++) {
            const run = file.slice(start - 1, end);
            if (run[0].trim() && run.at(-1).trim() && squeeze(run) === squeeze(cited)) expected.push({ start, end });
          }
        }
        expect(lineFinder(file)(hashLines(indented ? "a.py" : "a.ts", cited))).toEqual(expected);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
