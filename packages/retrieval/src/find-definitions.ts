import type { Definition } from "@demur/outline";
import { type Excerpt, outcomeOf, type Resolution } from "./answer.js";
import { type Glance, glance } from "./glance.js";
import { indentOf, looksDeclared } from "./line-shapes.js";
import type { LineSpan, SymbolName } from "./name.js";
import { roleOf } from "./path-roles.js";
import { BEST_DEFINITION, definitionRanker, qualifierRanker } from "./ranking.js";
import { type Search, Shortlist } from "./search.js";
import type { SourceFile } from "./source-file.js";

interface DefinitionCandidate extends LineSpan {
  file: SourceFile;
  line: number;
  parents: readonly string[];
  /** How well it answers to the qualifiers. Only the best fit is shown or counted. */
  fit: number;
  score: number;
  declaration: boolean;
  kind: Definition["kind"];
}

const MAX_DEFINITIONS = 4;
const MAX_DECLARATIONS_IN_FILE = 50;
const SURROUNDING_LINES = 2;
const MAX_LINE_LENGTH = 16_000;
// In characters of text. This much is outlined on the slightest hint, which makes ordinary lookups exact.
const OUTLINED_FREELY = 300_000;
// Once there is a definition, files that gave no such hint are outlined only while the total is under this.
const SECOND_LOOK = 100_000;
// Once there is a definition, this much is outlined in search of a better one.
const OUTLINED_FOR_BETTER = 2_000_000;
// Bounds the time that any one name can take.
const OUTLINED_AT_MOST = 12_000_000;
// This much is set aside, to be outlined if the likely files turn out not to hold the definition.
const SET_ASIDE = 4_000_000;

/** Answers `symbol:NAME`. */
export function findDefinitions({ word, qualifiers }: SymbolName): Search {
  let found = new Shortlist<DefinitionCandidate>(MAX_DEFINITIONS);
  const unoutlined = new Shortlist<DefinitionCandidate>(MAX_DEFINITIONS);
  const setAside: { file: SourceFile; standing: number; onlyUses: boolean }[] = [];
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

  /** How much may have been outlined already, for a file to be outlined at once. */
  const allowance = ({ bodies, withOwner }: Glance, standing: number): number => {
    const [best] = found.best;
    if (withOwner) return OUTLINED_AT_MOST;
    if (best && (best.fit > 0 || !found.admits(standing + BEST_DEFINITION))) return OUTLINED_FREELY;
    return bodies > 0 && (!isSettled() || best?.kind === "value") ? OUTLINED_AT_MOST : OUTLINED_FOR_BETTER;
  };

  const visit = (file: SourceFile, standing: number): void => {
    const seen = glance(file, word, qualifiers);
    if (seen.mentions === 0) return;
    const onlyUses = seen.used === seen.mentions;
    if ((seen.likely > 0 || seen.withOwner) && outlinedSize < allowance(seen, standing)) examine(file, standing);
    else if (seen.likely > 0 && isSettled()) unread += seen.likely;
    else if (setAsideSize + file.text.length <= (!onlyUses && !isSettled() ? SET_ASIDE : OUTLINED_FREELY)) {
      setAside.push({ file, standing, onlyUses });
      setAsideSize += file.text.length;
    }
  };

  const finish = (): Resolution => {
    for (let next = setAside.shift(); next; next = setAside.shift()) {
      const isWorthALook =
        !next.onlyUses && outlinedSize + next.file.text.length < SECOND_LOOK && next.file.usesInCode(word);
      if (!isSettled() || isWorthALook) examine(next.file, next.standing);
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
): Generator<Omit<DefinitionCandidate, "score">> {
  let taken = 0;
  for (const occurrence of file.occurrences(word)) {
    if (!looksDeclared(occurrence) || !file.isCode(occurrence.offset)) continue;
    if (++taken > MAX_DECLARATIONS_IN_FILE) return;
    const line = file.lineAt(occurrence.offset);
    const parents = file.namesAt(line);
    const fit = fitOf(parents);
    if (fit === undefined) continue;
    const indent = indentOf(file.lines(line));
    let end = line;
    while (end < file.lineCount && indentOf(file.lines(end + 1)) > indent) end++;
    yield { file, line, start: line, end, parents, fit, declaration: true, kind: "value" };
  }
}

function present(candidates: readonly DefinitionCandidate[]): { excerpts: Excerpt[]; shown: number } {
  const excerpts: Excerpt[] = [];
  const hasBody = candidates[0]?.declaration === false;
  let declarations = 0;
  let shown = 0;
  for (const { file, line, start, end, parents, declaration } of candidates) {
    // Beside a body, one prototype may add a doc comment. More would add nothing.
    if (hasBody && declaration && declarations++ > 0) continue;
    if (file.isLong(line) && (shown > 0 || file.lines(line).length > MAX_LINE_LENGTH)) continue;
    shown++;
    // A constructor is already there in its class, and so is an overload's signature just above the body.
    if (excerpts.some((other) => other.path === file.path && other.start <= start && end <= other.end)) continue;
    const range = file.widen({ start, end }, { start: start - SURROUNDING_LINES, end: end + SURROUNDING_LINES });
    excerpts.push(file.excerpt(line, range, parents));
  }
  return { excerpts, shown };
}
