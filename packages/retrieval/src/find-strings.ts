import { type Excerpt, outcomeOf, type Resolution } from "./answer.js";
import { fewLines } from "./find-uses.js";
import { roleOf } from "./path-roles.js";
import type { Search } from "./search.js";
import type { SourceFile } from "./source-file.js";

const MAX_EXCERPTS = 20;
const QUOTES = new Set(['"', "'", "`"]);

/** Answers `string:TEXT`: a setting's key, a route or a variable of the environment, which no other name finds. */
export function findStrings(word: string): Search {
  const excerpts: Excerpt[] = [];
  let more = 0;

  const visit = (file: SourceFile): void => {
    if (roleOf(file.path) === "text") return;
    let shownUntil = 0;
    for (const { offset, before, after } of file.occurrences(word)) {
      const line = QUOTES.has(before.slice(-1)) && after[0] === before.at(-1) ? file.lineAt(offset) : 0;
      if (line <= shownUntil) continue;
      if (excerpts.length >= MAX_EXCERPTS || file.isLong(line)) {
        more++;
        continue;
      }
      const range = fewLines(file, line);
      const start = Math.max(range.start, shownUntil + 1);
      excerpts.push(file.excerpt(line, { start, end: range.end }, file.namesAt(line)));
      shownUntil = range.end;
    }
  };

  return { word, visit, finish: (): Resolution => outcomeOf(excerpts, more) };
}
