import { type Excerpt, outcomeOf, type Resolution } from "./answer.js";
import { isImport } from "./line-shapes.js";
import type { LineSpan, SymbolName } from "./name.js";
import { loosely, roleOf, stemOf } from "./path-roles.js";
import { useScore } from "./ranking.js";
import { type Search, Shortlist } from "./search.js";
import type { SourceFile } from "./source-file.js";
import { testAround, testsStartAt } from "./test-blocks.js";

interface Use {
  file: SourceFile;
  line: number;
  score: number;
}

interface Quest {
  limit: number;
  /** The offset from which a file's uses count, or undefined if none does. */
  from(file: SourceFile): number | undefined;
  /** The lines to show for a use. */
  frame(file: SourceFile, line: number): LineSpan;
}

const SURROUNDING_LINES = 3;
const REACH_TO_SIGNATURE = 10;
// In characters of text. Past this, the uses in a file that cannot make the list are counted without telling code
// from comment.
const COUNTED_EXACTLY = 300_000;
// Past this, a full list is final, which bounds the time that any one name can take.
const EXAMINED_AT_MOST = 12_000_000;

/** Answers `callers:NAME`. */
export function findCallers(symbol: SymbolName): Search {
  return findUses(symbol, {
    limit: 20,
    from: ({ path }) => (roleOf(path) === "text" ? undefined : 0),
    frame: fewLines,
  });
}

/** Answers `tests:NAME`. */
export function findTests(symbol: SymbolName): Search {
  return findUses(symbol, {
    limit: 10,
    from: testsStartAt,
    frame: (file, line) => testAround(file, line) ?? fewLines(file, line),
  });
}

function findUses({ word, qualifiers }: SymbolName, quest: Quest): Search {
  const owner = qualifiers.at(-1);
  const uses = new Shortlist<Use>(quest.limit);
  // An import shows that a file depends on the name, perhaps under an alias. That is worth saying if nothing else is.
  const imports = new Shortlist<Use>(quest.limit);
  let examinedSize = 0;
  let unshown = 0;

  const visit = (file: SourceFile, standing: number): void => {
    const from = file.mentions(word) ? quest.from(file) : undefined;
    if (from === undefined) return;
    const knowsOwner = owner !== undefined && knows(file, owner);
    if (examinedSize > COUNTED_EXACTLY) {
      let count = 0;
      let best = Number.NEGATIVE_INFINITY;
      for (const occurrence of file.occurrences(word)) {
        const score = occurrence.offset < from ? undefined : useScore(occurrence, { owner, knowsOwner, earlier: 0 });
        if (score === undefined) continue;
        count++;
        best = Math.max(best, score);
      }
      if (!uses.admits(standing + best) || (examinedSize > EXAMINED_AT_MOST && uses.offered >= quest.limit)) {
        unshown += count;
        return;
      }
    }
    examinedSize += file.text.length;
    if (!file.usesInCode(word)) return;
    // Each of these lines holds the name once as its definition. A second time there, it is a use.
    const defining = new Set(file.definitions.filter(({ name }) => name === word).map(({ line }) => line));
    let earlier = 0;
    let lastLine = 0;
    for (const occurrence of file.occurrences(word)) {
      if (occurrence.offset < from) continue;
      const line = file.lineAt(occurrence.offset);
      if (line === lastLine || !file.isCode(occurrence.offset)) continue;
      if (defining.delete(line)) continue;
      const score = useScore(occurrence, { owner, knowsOwner, earlier });
      if (score === undefined) continue;
      lastLine = line;
      if (file.isLong(line)) unshown++;
      else if (!occurrence.after.startsWith("(") && isImport(file, line))
        imports.offer({ file, line, score: standing });
      else {
        uses.offer({ file, line, score: standing + score });
        earlier++;
      }
    }
  };

  const finish = (): Resolution => {
    const { best, offered } = uses.offered > 0 ? uses : imports;
    return outcomeOf(present(best, quest), offered - best.length + unshown);
  };

  return { word, visit, finish };
}

function knows(file: SourceFile, owner: string): boolean {
  const variable = owner.charAt(0).toLowerCase() + owner.slice(1);
  return file.mentions(owner) || file.mentions(variable) || loosely(stemOf(file.path)) === loosely(owner);
}

/** The lines around a use, inside its function, and from the function's name on where that is close. */
export function fewLines(file: SourceFile, line: number): LineSpan {
  const scope = file.scopeAt(line);
  const start = scope && line - scope.line <= REACH_TO_SIGNATURE ? scope.line : line - SURROUNDING_LINES;
  return file.widen(
    { start: line, end: line },
    { start, end: Math.min(line + SURROUNDING_LINES, scope?.end ?? Infinity) },
  );
}

/** No line is shown twice: uses whose lines meet share an excerpt, or part them if they lie in different definitions. */
function present(uses: readonly Use[], quest: Quest): Excerpt[] {
  const pieces: (Use & LineSpan & { last: number; within: string[] })[] = [];
  for (const file of new Set(uses.map((use) => use.file))) {
    let previous: (typeof pieces)[number] | undefined;
    for (const use of uses.filter((other) => other.file === file).sort((a, b) => a.line - b.line)) {
      const within = file.namesAt(use.line);
      const range = quest.frame(file, use.line);
      if (previous && range.start <= previous.end) {
        if (previous.within.join() === within.join()) {
          previous.end = Math.max(previous.end, range.end);
          previous.score = Math.max(previous.score, use.score);
          previous.last = use.line;
          continue;
        }
        range.start = Math.max(range.start, previous.last + 1);
        previous.end = range.start - 1;
      }
      previous = { ...use, ...range, last: use.line, within };
      pieces.push(previous);
    }
  }
  return pieces.sort((a, b) => b.score - a.score).map((piece) => piece.file.excerpt(piece.line, piece, piece.within));
}
