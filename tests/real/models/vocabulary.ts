import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/workspace.mjs";

const SOURCES = ["docs", "packages/engine/src"];
/** Chosen so that other people's code and English come to three or four bytes a token, as under a real model. */
const SIZE = 16_000;
/** No piece spans two of these. Digits stay single, as in most models. */
const WORD = / ?[A-Z]?[a-z]{1,12}| ?[A-Z]{1,8}| ?[!-/:-@[-`{-~]{1,3}| {2,8}/g;

/**
 * The commonest parts of words in this project's code and manual, the commonest first. A part is never rarer than its
 * word, so a tokenizer that joins neighbours can reach every piece.
 */
export function commonPieces(): string[] {
  const words = new Map<string, number>();
  for (const word of corpus().match(WORD) ?? []) words.set(word, (words.get(word) ?? 0) + 1);
  const parts = new Map<string, number>();
  for (const [word, count] of words) {
    for (let start = 0; start < word.length; start++) {
      for (let end = start + 2; end <= word.length; end++) {
        const part = word.slice(start, end);
        parts.set(part, (parts.get(part) ?? 0) + count);
      }
    }
  }
  const characters = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
  const ranked = [...parts].sort(([, a], [, b]) => b - a).map(([part]) => part);
  return [...characters, ...ranked.slice(0, SIZE)];
}

function corpus(): string {
  return SOURCES.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
      .filter((path) => /\.(md|ts)$/.test(path))
      .sort()
      .map((path) => readFileSync(join(ROOT, folder, path), "utf8")),
  ).join("\n");
}
