import { type Excerpt, type Outcome, outcomeOf } from "./answer.js";
import { indentOf, looksDeclared, looksDefined } from "./line-shapes.js";
import type { LineRange, SymbolName } from "./name.js";
import { roleOf } from "./path-roles.js";
import { BEST_DEFINITION, definitionRanker, qualifierRanker } from "./ranking.js";
import { type Search, Shortlist } from "./search.js";
import type { SourceFile } from "./source-file.js";

interface Candidate extends LineRange {
  file: SourceFile;
  line: number;
  parents: readonly string[];
  /** How well it answers to the qualifiers. Only the best fit is shown or counted. */
  fit: number;
  score: number;
  declaration: boolean;
}

const MAX_DEFINITIONS = 4;
const MAX_DECLARATIONS_IN_FILE = 50;
const SURROUNDING_LINES = 2;
const MAX_LINE_LENGTH = 16_000;
// In characters of text. This much is outlined whatever it looks like, which makes ordinary lookups exact.
const OUTLINED_FREELY = 300_000;
// This much is set aside, to be outlined if the likely files turn out not to hold the definition.
const SET_ASIDE = 16_000_000;

/** Answers `symbol:NAME`. */
export function findDefinitions({ word, qualifiers }: SymbolName): Search {
  let found = new Shortlist<Candidate>(MAX_DEFINITIONS);
  const unoutlined = new Shortlist<Candidate>(MAX_DEFINITIONS);
  const setAside: { file: SourceFile; standing: number }[] = [];
  let setAsideSize = 0;
  let outlinedSize = 0;
  let unread = 0;
  const isSettled = (): boolean => found.best[0]?.declaration === false;

  const examine = (file: SourceFile, standing: number): void => {
    outlinedSize += file.text.length;
    const fitOf = qualifierRanker(file, qualifiers);
    const scoreOf = definitionRanker(file);
    for (const definition of file.definitions) {
      if (definition.name !== word) continue;
      const fit = fitOf(definition.parents);
      const bestFit = found.best[0]?.fit ?? 0;
      if (fit === undefined || fit < bestFit) continue;
      if (fit > bestFit) found = new Shortlist(MAX_DEFINITIONS);
      found.offer({ ...definition, file, fit, score: standing + scoreOf(definition) });
    }
    if (found.offered > 0 || roleOf(file.path) === "text") return;
    for (const candidate of plainDeclarations(file, word, fitOf)) {
      unoutlined.offer({ ...candidate, score: standing + candidate.fit });
    }
  };

  const visit = (file: SourceFile, standing: number): void => {
    let mentioned = false;
    let likely = 0;
    for (const occurrence of file.occurrences(word)) {
      mentioned = true;
      if (looksDefined(occurrence)) likely++;
    }
    if (!mentioned) return;
    const mayFit = qualifiers.some((name) => file.mentions(name)) || (qualifierRanker(file, qualifiers)([]) ?? 0) > 0;
    const mayWin = mayFit || ((found.best[0]?.fit ?? 0) === 0 && found.admits(standing + BEST_DEFINITION));
    if (likely > 0 && (mayWin || outlinedSize < OUTLINED_FREELY)) examine(file, standing);
    else if (likely > 0) unread += likely;
    else if (setAsideSize + file.text.length <= (isSettled() ? OUTLINED_FREELY : SET_ASIDE)) {
      setAside.push({ file, standing });
      setAsideSize += file.text.length;
    }
  };

  const finish = (): Outcome => {
    for (let next = setAside.shift(); next; next = setAside.shift()) {
      if (!isSettled() || outlinedSize + next.file.text.length < OUTLINED_FREELY) examine(next.file, next.standing);
    }
    const { best, offered } = found.offered > 0 ? found : unoutlined;
    const { excerpts, shown } = present(best);
    return outcomeOf(excerpts, offered - shown + (best[0]?.fit === 0 ? unread : 0));
  };

  return { word, visit, finish };
}

/** Fields, enum members and definitions in languages without an outline: each reaches as far as its indentation. */
function* plainDeclarations(
  file: SourceFile,
  word: string,
  fitOf: (parents: readonly string[]) => number | undefined,
): Generator<Omit<Candidate, "score">> {
  let taken = 0;
  for (const occurrence of file.occurrences(word)) {
    if (!looksDeclared(occurrence) || !file.isCode(occurrence.offset)) continue;
    if (++taken > MAX_DECLARATIONS_IN_FILE) return;
    const line = file.lineAt(occurrence.offset);
    const scope = file.scopeAt(line);
    const parents = scope ? [...scope.parents, scope.name] : [];
    const fit = fitOf(parents);
    if (fit === undefined) continue;
    const indent = indentOf(file.lines(line));
    let end = line;
    while (end < file.lineCount && indentOf(file.lines(end + 1)) > indent) end++;
    yield { file, line, start: line, end, parents, fit, declaration: true };
  }
}

function present(candidates: readonly Candidate[]): { excerpts: Excerpt[]; shown: number } {
  const excerpts: Excerpt[] = [];
  let shown = 0;
  for (const { file, line, start, end, parents } of candidates) {
    if (file.isLong(line) && (shown > 0 || file.lines(line).length > MAX_LINE_LENGTH)) continue;
    shown++;
    // A constructor is already there in its class, and so is an overload's signature just above the body.
    if (excerpts.some((other) => other.path === file.path && other.start <= start && end <= other.end)) continue;
    const range = file.widen({ start, end }, { start: start - SURROUNDING_LINES, end: end + SURROUNDING_LINES });
    excerpts.push(file.excerpt(line, range, parents));
  }
  return { excerpts, shown };
}
