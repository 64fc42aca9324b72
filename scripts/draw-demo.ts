// Draws the README's picture from what `npm run demo` prints.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { ROOT } from "./workspace.mjs";

const TITLE = "The output of npm run demo: a blocker, an unrelated push that does not clear it, and a fix that does";
const STYLE =
  'text{font:13px ui-monospace,Menlo,Consolas,"DejaVu Sans Mono",monospace;fill:#e6edf3;white-space:pre}' +
  ".c1{font-weight:700}.c2{fill:#8b949e}.c31{fill:#ff7b72}.c32{fill:#56d364}.c33{fill:#e3b341}.c36{fill:#79c0ff}";
const [COLUMN, ROW, MARGIN] = [7.85, 17, 20];

/** Each colour code opens a span, and each reset closes one. */
function spansOf(line: string): string {
  const painted = line.startsWith("#") ? `\u001b[2m${line}\u001b[22m` : line;
  return painted
    .replace(/[&<]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/\p{Cc}\[(\d+)m/gu, (_, code) =>
      code === "22" || code === "39" ? "</tspan>" : `<tspan class="c${code}">`,
    );
}

const lines = execFileSync(process.execPath, ["--import", "tsx", "scripts/demo.ts"], {
  cwd: ROOT,
  env: { ...process.env, NO_COLOR: undefined, FORCE_COLOR: "1" },
  encoding: "utf8",
})
  .trim()
  .split("\n");
const width = Math.ceil(COLUMN * Math.max(...lines.map((line) => stripVTControlCharacters(line).length))) + 2 * MARGIN;
const height = ROW * lines.length + 2 * MARGIN;
const svg = [
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
  `<title>${TITLE}</title>`,
  `<style>${STYLE}</style>`,
  `<rect width="${width}" height="${height}" rx="8" fill="#0d1117"/>`,
  ...lines.flatMap((line, row) =>
    line ? `<text x="${MARGIN}" y="${MARGIN + 12 + ROW * row}" xml:space="preserve">${spansOf(line)}</text>` : [],
  ),
  "</svg>\n",
];
writeFileSync(join(ROOT, "docs/images/review.svg"), svg.join("\n"));
