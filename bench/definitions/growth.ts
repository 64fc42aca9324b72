// How time grows on input built to be slow. Eight times the text should take about eight times as long; a quadratic
// step would take 64.
//   npx tsx bench/definitions/growth.ts
import { hashLines, lineFinder, normalizeMessage } from "@demur/fingerprint";
import { outline } from "@demur/outline";

const SMALL = 10_000;
const FACTOR = 8;
const EXTENSIONS = "ts tsx py go rs java kt cs cpp rb php swift sh scala md toml yml unknown".split(" ");
/** Each is repeated, both bare and inside a definition that is never closed. */
const UNITS = [
  ...["{", "(", "<", "a<", "a<b>", " ", "\n", "a", "a ", "a.", "a::", "a,", "a=", "a()", "a(){}", "a(b) c;", "{},"],
  ...['"', "'\\", "`${", '"#{', "/*", "//\n", "=/[", "<<A ", "<<A\nA\n", "#if A\n", "@a\n", "@a ", "[a]", "#", "*a "],
  ...[
    "class A {",
    "def a\n",
    "def a = ",
    "A = ",
    "const a = 1,",
    "struct a {} ",
    "export ",
    "line 1, ",
    "a.b:",
    "=<a>",
    "=<a>{",
  ],
];

const subjects = new Map<string, (text: string) => unknown>([
  ...EXTENSIONS.map(
    (extension) => [`outline .${extension}`, (text: string) => outline(`a.${extension}`, text)] as const,
  ),
  ["normalizeMessage", normalizeMessage],
  ["lineFinder", (text) => lineFinder([...text])(hashLines("a.ts", [text.slice(0, text.length / 2)]))],
]);

function fastest(run: () => unknown, tries: number): number {
  const times = Array.from({ length: tries }, () => {
    const started = performance.now();
    run();
    return performance.now() - started;
  });
  // Shorter times are mostly noise, and would make the ratio meaningless.
  return Math.max(0.5, Math.min(...times));
}

const rows: object[] = [];
for (const [subject, run] of subjects) {
  let worst = { input: "", growth: 0, ms: 0 };
  for (const unit of UNITS) {
    for (const head of ["", "type A struct { class B { "]) {
      const text = (size: number): string => head + unit.repeat(size / unit.length);
      const measure = (tries: number): typeof worst => {
        const ms = fastest(() => run(text(SMALL * FACTOR)), tries);
        return { input: head + unit, growth: ms / fastest(() => run(text(SMALL)), tries), ms };
      };
      if (measure(1).growth <= worst.growth) continue;
      const confirmed = measure(5);
      if (confirmed.growth > worst.growth) worst = confirmed;
    }
  }
  rows.push({ subject, "worst input": worst.input, growth: Number(worst.growth.toFixed(1)), ms: Math.round(worst.ms) });
}
console.table(rows);
