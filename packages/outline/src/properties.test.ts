import fc from "fast-check";
import { expect, it } from "vitest";
import { codeOnly, outline } from "./index.js";

const EXTENSIONS = "ts tsx py go rs java kt cs cpp rb php swift sh scala lua md toml yml unknown".split(" ");
const PIECES = [
  ..."{}()[]<>\"'`/\\#$@%:;,.=*?!|~ \t\n\n\n\r\0é😀",
  ...`class def fn func fun function end do struct typedef enum impl const type namespace operator case a B CAPS
    => :: // /* */ """ \${ #{ r#" <<EOF EOF <?php ?> #if #else #endif #define f" (){ a() =begin =<a> </a> />`.split(
    /\s+/,
  ),
].flatMap((piece) => [piece, `${piece} `]);

const path = fc.constantFrom(...EXTENSIONS).map((extension) => `a.${extension}`);
const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 80, size: "max" }).map((pieces) => pieces.join(""));
const SEEDED = { seed: 1, numRuns: 1000 };

it("gives ordered definitions that lie within any text", () => {
  fc.assert(
    fc.property(path, soup, (path, text) => {
      let previous = 1;
      for (const { name, start, line, signatureEnd, end } of outline(path, text)) {
        const lines = [1, start, line, signatureEnd, end, text.split("\n").length];
        expect(lines).toEqual(lines.toSorted((a, b) => a - b));
        expect(line).toBeGreaterThanOrEqual(previous);
        expect(name).not.toBe("");
        previous = line;
      }
    }),
    SEEDED,
  );
});

it("only ever turns characters to spaces, and never a line break", () => {
  fc.assert(
    fc.property(path, soup, (path, text) => {
      const code = codeOnly(path, text);
      const restored = code.split("").map((char, at) => (char === " " && text[at] !== "\n" ? text[at] : char));
      expect(restored.join("")).toBe(text);
    }),
    SEEDED,
  );
});

it.each([
  ["a.ts", "function a() {", "//", "}"],
  ["a.go", "func a() {", "//", "}"],
  ["a.rs", "fn a() {", "//", "}"],
  ["a.java", "void a() {", "//", "}"],
  ["a.c", "void a() {", "//", "}"],
  ["a.rb", "def a", "#", "end"],
  ["a.py", "def a():", "#", "  pass"],
])("in %s ignores whatever a string or comment holds", (path, head, comment, tail) => {
  fc.assert(
    fc.property(soup, (text) => {
      const noise = text.replace(/[\\\n\r]|#(?=\{)/g, "");
      const source = [
        head,
        `  x("${noise.replaceAll('"', '\\"').replaceAll("#{", "")}"); ${comment} ${noise}`,
        tail,
        "",
        head,
        tail,
      ];
      expect(outline(path, source.join("\n")).map(({ line, end }) => [line, end])).toEqual([
        [1, 3],
        [5, 6],
      ]);
    }),
    { ...SEEDED, numRuns: 200 },
  );
});

it.each(["ts", "py", "cpp", "rb", "unknown"])("survives nesting deeper than the call stack in .%s", (extension) => {
  for (const opener of ["class A {\n", "def a\n", "(", "`${", '"#{']) {
    const definitions = outline(`a.${extension}`, opener.repeat(15_000));
    expect(definitions.every(({ parents }) => parents.length <= 32)).toBe(true);
  }
});

it("gives no outline of a text so long that its tokens could exhaust memory", () => {
  const padded = (length) => "function a() {}".padEnd(length);
  expect(outline("a.ts", padded(10_000_000))).toHaveLength(1);
  expect(outline("a.ts", padded(10_000_001))).toEqual([]);
});
