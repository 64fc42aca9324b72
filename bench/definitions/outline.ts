// Compares outlines with Universal Ctags.
//   npx tsx bench/definitions/outline.ts [--misses] FOLDER...
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { type Definition, outline } from "@demur/outline";
import { type CtagsEntry, isScored, readTags } from "./answer-key.js";
import { percent } from "./percent.js";

/** What Ctags calls a function or type though it is none. */
function isMisread({ language, kind, name }: CtagsEntry, line: string): boolean {
  // Object literals, and `module.exports` itself.
  if (language === "JavaScript")
    return name === "exports" || (kind === "class" && !/\b(?:class|function)\b/.test(line));
  // Lambda parameters and loop variables.
  if (language === "Kotlin") return kind === "method" && !/\bfun\b/.test(line);
  // The macro in `TEST(Suite, name) {`.
  return language.startsWith("C") && kind === "function" && name === name.toUpperCase() && line.startsWith(`${name}(`);
}

const { values, positionals } = parseArgs({ options: { misses: { type: "boolean" } }, allowPositionals: true });
const rows: Record<string, object> = {};

for (const root of positionals) {
  const files = new Map<string, { lines: string[]; definitions: Definition[] }>();
  const tally = { tags: 0, found: 0, withEnd: 0, sameEnd: 0 };
  for (const tag of readTags(root).filter(isScored)) {
    let file = files.get(tag.path);
    if (!file) {
      const text = readFileSync(join(root, tag.path), "utf8");
      file = { lines: text.split("\n"), definitions: outline(tag.path, text) };
      files.set(tag.path, file);
    }
    if (isMisread(tag, file.lines[tag.line - 1] ?? "")) continue;
    // Ctags places a name on the line where its statement begins, or for a typedef where it ends.
    const found = file.definitions.findLast(
      ({ name, start, line, end, kind }) =>
        name === tag.name && start <= tag.line && tag.line <= (kind === "type" ? end : line),
    );
    const hasEnd = found !== undefined && tag.end !== undefined && tag.kind !== "macro";
    tally.tags++;
    if (found) tally.found++;
    if (hasEnd) tally.withEnd++;
    if (hasEnd && found.end === tag.end) tally.sameEnd++;
    else if (values.misses && (hasEnd || !found)) {
      const fault = found ? `ends at ${found.end}, not ${tag.end}` : "not found";
      console.log(
        `${join(root, tag.path)}:${tag.line} ${tag.name} ${fault}: ${file.lines[tag.line - 1]?.trim().slice(0, 100)}`,
      );
    }
  }
  rows[basename(root)] = {
    definitions: tally.tags,
    found: percent(tally.found, tally.tags),
    "same last line": percent(tally.sameEnd, tally.withEnd),
  };
}
console.table(rows);
