// For names that Universal Ctags sees defined once and that another file uses: how often is the first answer to
// `symbol:NAME` that definition?
//   npx tsx bench/definitions/run.ts [--misses] [--names 300] FOLDER...
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { createResolver, directoryTree, type Excerpt } from "@demur/retrieval";
import { printTable } from "../figures.js";
import { type CtagsEntry, isScored, readTags } from "./answer-key.js";

/** As many as a pass may ask for in one round. */
const NAMES_AT_ONCE = 20;
const KEYWORD_THEN_NAME =
  /\b(?:function|def|fn|func|fun|class|struct|enum|interface|trait|type|const|let|var|module)[ \t]+(\w+)/g;

type DefinitionSite = Pick<CtagsEntry, "path" | "line">;

/** The names to ask for, in an order that is arbitrary but the same on every run. */
function questions(tags: readonly CtagsEntry[], texts: ReadonlyMap<string, string>): CtagsEntry[] {
  const definitions = count(tags.map((tag) => tag.name));
  const files = count([...texts.values()].flatMap((text) => [...new Set(text.match(/\w+/g))]));
  return tags
    .filter((tag) => isScored(tag) && definitions.get(tag.name) === 1 && (files.get(tag.name) ?? 0) > 1)
    .map((tag) => ({ tag, order: createHash("sha256").update(tag.name).digest("hex") }))
    .sort((a, b) => a.order.localeCompare(b.order))
    .map(({ tag }) => tag);
}

function count(names: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

/** The baseline: for each name, the first line that has a keyword in front of it. */
function firstKeywordLines(texts: ReadonlyMap<string, string>): Map<string, DefinitionSite> {
  const places = new Map<string, DefinitionSite>();
  for (const [path, text] of texts) {
    for (const [index, line] of text.split("\n").entries()) {
      for (const [, name = ""] of line.matchAll(KEYWORD_THEN_NAME)) {
        if (!places.has(name)) places.set(name, { path, line: index + 1 });
      }
    }
  }
  return places;
}

/** Ctags may name the line of a definition's annotations or return type, or the last line of a typedef. */
function isRight(answer: Excerpt | undefined, tag: CtagsEntry): boolean {
  if (answer?.path !== tag.path || tag.line < answer.start || tag.line > answer.end) return false;
  return tag.kind === "typedef" || Math.abs(answer.line - tag.line) <= 2;
}

function percent(part: number, whole: number): string {
  return `${((100 * part) / whole).toFixed(1)}%`;
}

const { values, positionals } = parseArgs({
  options: { misses: { type: "boolean" }, names: { type: "string", default: "300" } },
  allowPositionals: true,
});
const scores = new Map<string, { names: number; right: number; baseline: number }>();

for (const root of positionals) {
  const tags = readTags(root);
  const paths = [...new Set(tags.map((tag) => tag.path))].sort();
  const texts = new Map(paths.map((path) => [path, readFileSync(join(root, path), "utf8")]));
  const asked = questions(tags, texts).slice(0, Number(values.names));
  const baseline = firstKeywordLines(texts);
  const resolver = createResolver({ tree: directoryTree(root) });

  for (let from = 0; from < asked.length; from += NAMES_AT_ONCE) {
    const batch = asked.slice(from, from + NAMES_AT_ONCE);
    const answers = await resolver.resolve(batch.map((tag) => `symbol:${tag.name}`));
    for (const [index, tag] of batch.entries()) {
      const first = answers[index]?.excerpts[0];
      const guess = baseline.get(tag.name);
      for (const row of [basename(root), "all"]) {
        const score = scores.get(row) ?? { names: 0, right: 0, baseline: 0 };
        score.names++;
        if (isRight(first, tag)) score.right++;
        if (guess?.path === tag.path && guess.line === tag.line) score.baseline++;
        scores.delete(row);
        scores.set(row, score);
      }
      if (values.misses && !isRight(first, tag)) {
        console.log(`${tag.name}: ${join(root, tag.path)}:${tag.line}, not ${first?.path}:${first?.line}`);
      }
    }
  }
}

printTable(
  [...scores].map(([folder, { names, right, baseline }]) => ({
    folder,
    names,
    "first answer right": percent(right, names),
    "keyword baseline": percent(baseline, names),
  })),
);
