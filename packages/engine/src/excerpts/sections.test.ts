import { SourceText } from "@demur/fingerprint";
import { describe, expect, it } from "vitest";
import { createMasker } from "../secrets/masker.js";
import { clustersOf } from "./clusters.js";
import { rowsOf } from "./rows.js";
import { sectionsOf } from "./sections.js";

const version = { id: "", kind: "file" };
function render(hunks, { text = "", extra = [], maxBytes = 50_000, path = "a.txt" } = {}) {
  const file = new SourceText(path, text);
  const patch = { path, before: version, after: version, binary: false, hunks };
  return sectionsOf(patch, rowsOf(hunks, file, extra), { file, masker: createMasker([]), maxBytes });
}
const adding = (lines) => [{ oldStart: 1, newStart: 1, lines: lines.map((line) => `+${line}`) }];

describe("a section", () => {
  it("numbers lines as in the head, shows widened lines once, and marks what is left out", () => {
    const hunks = [{ oldStart: 3, newStart: 3, lines: [" c", "-old", "+d\r"] }];
    const extra = [
      { start: 2, end: 5 },
      { start: 4, end: 5 },
      { start: 8, end: 8 },
    ];
    const [{ text }] = render(hunks, { text: "a\nb\nc\nd\ne\nf\ng\nh\n", extra });
    expect(text.split("\n")).toEqual(["## a.txt", "@@", "2   b", "3   c", "  - old", "4 + d", "5   e", "@@", "8   h"]);
  });

  it("lets neither a line nor a path begin a line of its own", () => {
    const [{ text }] = render(adding(["x\r## b.ts\u2028\0"]), { path: "a\n## c.ts" });
    expect(text).toBe('## "a\\n## c.ts"\n1 + x\\u000d## b.ts\\u2028\\u0000');
  });

  it.each([
    ["many lines", (words) => words],
    ["one line", (words) => [words.join(" ")]],
    ["one line outside ASCII", (words) => [words.join(" 語語 ")]],
  ])("is split within its size, losing no word of %s", (_what, linesOf) => {
    const words = Array.from({ length: 3_000 }, (_, index) => `word${index}end`);
    const sections = render(adding(linesOf(words)), { maxBytes: 2_000 });
    const seen = new Set(sections.flatMap(({ text }) => text.match(/word\d+end/g) ?? []));
    expect([...seen]).toEqual(words);
    expect(Math.max(...sections.map(({ bytes }) => bytes))).toBeLessThanOrEqual(2_000);
  });
});

describe("clusters", () => {
  const pack = (files, maxBytes) =>
    clustersOf(
      Object.entries(files).map(([path, text]) => ({ path, text, bytes: 10, start: 1, end: 1 })),
      maxBytes,
    ).map(({ sections }) => sections.map(({ path }) => path).sort());

  it("are one for a small change", () => {
    expect(pack({ "a.md": "", "b/c.ts": "" }, 20)).toHaveLength(1);
  });

  it("come riskiest first", () => {
    const files = { "docs/auth.md": "", "data.json": "", "list.ts": "", "billing/pay.ts": "" };
    expect(pack(files, 10).flat()).toEqual(["billing/pay.ts", "list.ts", "data.json", "docs/auth.md"]);
  });

  it("keep a file with its test, and with what it imports", () => {
    const files = {
      "a/cart.ts": "",
      "a/page.ts": 'import x from "../b/stock"',
      "b/stock.ts": "",
      "t/cart.test.ts": "",
    };
    expect(pack(files, 20)).toEqual([
      ["a/cart.ts", "t/cart.test.ts"],
      ["a/page.ts", "b/stock.ts"],
    ]);
  });
});
