import type { StoredFinding } from "@demur/marker";
import type { Definition } from "@demur/outline";
import { roleOf } from "@demur/retrieval";
import { type LineRange, overlaps, type Place } from "@demur/scope";
import type { HeadFile, HeadFiles } from "../change/head-files.js";
import { codeOf, isBlank, squash } from "./code-lines.js";
import { MODEL_SOURCE } from "./sighting.js";
import {
  definitionNamed,
  definitionsAround,
  hasMostNeighbours,
  isWithin,
  likenessOf,
  markOf,
  marksIn,
  symbolOf,
} from "./surroundings.js";
import type { Trail } from "./trail.js";

/** Lines with a finding's hash, and what speaks for their being its code rather than a look-alike. */
export interface Match extends Place {
  /** The definition that the finding was in, where that is known. */
  symbol?: string;
  distinctive: boolean;
  /** They read as the lines last did, and not as they did before some edit. */
  isLatest: boolean;
  sameFile: boolean;
  sameSymbol: boolean;
  /** Characters of neighbouring code that are as they were. */
  shared: number;
  /** So much is the same that the code was plainly moved or copied as a piece. */
  samePiece: boolean;
  /** It is in a test, and the finding was not. */
  strayedIntoTest: boolean;
}

/** Where a finding's lines were last known to be, at the head, and what became of them there. */
export interface Vacated extends Place {
  /** Nothing took their place. */
  deleted: boolean;
}

/** Where lines that left their place are looked for. */
export interface Search {
  /** From the commit that the findings refer to. */
  trail: Trail;
  /** From the merge base, where copies are looked for. */
  change: Trail;
  /** By commit, from those at which findings were raised. It tells a later copy from a twin that was always there. */
  sinceRaised?: ReadonlyMap<string | undefined, Trail | undefined>;
  files: HeadFiles;
}

const DISTINCTIVE_LENGTH = 24;
const PIECE_LENGTH = 40;
const TEST_NAME = /^(?:tests?|test_.*|[Tt]est[A-Z].*)$/;
const TEST_ANNOTATION = /^\s*(?:#\[(?:\w+::)?test|@Test)\b/;

/** Every place in `paths` where a finding's lines stand, in any form in which the defect was seen. */
export function matchesOf(
  finding: StoredFinding,
  home: string,
  paths: Iterable<string>,
  files: Pick<HeadFiles, "get">,
): Match[] {
  const { hashes, surroundings } = finding;
  const found = [...new Set(paths)].flatMap((path) => {
    const file = files.get(path);
    if (!file) return [];
    const exact = hashes.flatMap((hash) => file.find(hash)).filter((range) => !isCommentedOut(finding, file, range));
    const codeHashes = surroundings?.code ? [surroundings.code, ...hashes] : hashes;
    const recommented = (commentsCount(finding) ? [] : codeHashes)
      .flatMap((hash) => codeOf(file).find(hash))
      .filter((range) => !exact.some((each) => overlaps(each, range)));
    const latest = file.find(hashes[0] ?? "");
    return [...exact, ...recommented].map((range, index) => ({
      path,
      file,
      range,
      distinctive: isDistinctive((index < exact.length ? file : codeOf(file)).slice(range)),
      isLatest: latest.some((each) => overlaps(each, range)),
    }));
  });

  const symbol = symbolOf(finding, [files.get(home), ...found.map(({ file }) => file)]);
  const wasInTest = isTestPath(home) || (symbol ?? "").split(".").some((name) => TEST_NAME.test(name));
  return found.map(({ path, file, range, distinctive, isLatest }) => {
    const { shared = 0, whole = false } = surroundings ? likenessOf(file, range, surroundings) : {};
    return {
      ...{ path, ...range, symbol, distinctive, isLatest, shared },
      sameFile: path === home,
      sameSymbol: symbol === undefined ? path === home : isWithin(file, range.start, symbol),
      samePiece: shared >= PIECE_LENGTH || (whole && shared > 0),
      strayedIntoTest: !wasInTest && isInTest(file, range.start),
    };
  });
}

/** Whether an open finding, whose lines are no longer simply where they were, goes to `match`. */
export function isSameCode(
  finding: StoredFinding,
  match: Match,
  vacated: Vacated,
  { trail, change, sinceRaised, files }: Search,
): boolean {
  const { symbol, distinctive, sameFile, sameSymbol, shared, samePiece } = match;
  const definitionLeft = Boolean(symbol) && !definitionNamed(files.get(vacated.path), symbol);
  const isRenamed = definitionLeft && mayBeRenamed(symbol ?? "", match, trail, files);
  const isInChange = change.isAdded(match);

  if (trail.historyLost && sameFile && sameSymbol) {
    // With no old commit to compare, a twin that was always there shows by its other neighbours.
    return shared > 0 || samePiece || !finding.surroundings || (isInChange && !hadTwin(finding, match, files));
  }
  if (trail.historyLost && sameFile && isRenamed && shared > 0) return true;
  if (!trail.historyLost && sameFile && overlaps(match, vacated) && (sameSymbol || isRenamed || distinctive)) {
    // Once they were edited, its lines are back only if a push wrote them.
    if (!finding.awaitsRecheck || trail.isAdded(match)) return true;
  }

  // A line that the base holds, or that the author never touched, is nobody's copy.
  const isFresh = trail.isAdded(match);
  if (!isFresh && !isInChange) return false;
  const deleted = vacated.deleted || definitionLeft;
  if (match.strayedIntoTest) return samePiece && deleted;
  const isLaterCopy = isFresh || isNewerThan(finding, match, sinceRaised?.get(finding.raisedAt), files);
  if (samePiece || (distinctive && (isLaterCopy || deleted))) return true;
  if (!sameSymbol) return false;
  if (sameFile) return isFresh || (isLaterCopy && deleted);
  const [file, known] = [files.get(match.path), finding.surroundings];
  const isCopiedDefinition = Boolean(symbol && file && known && hasMostNeighbours(file, match, known));
  return (deleted || shared > 0 || isCopiedDefinition) && (symbol !== "" || isFresh);
}

/** Whether the definition around `match` had no such lines, apart from the finding's own, when that was raised. */
function isNewerThan(finding: StoredFinding, match: Match, sinceRaised: Trail | undefined, files: HeadFiles): boolean {
  if (!sinceRaised) return false;
  const old = sinceRaised.oldFile(match.path);
  const symbol = files.get(match.path)?.symbolAt(match.start);
  // They are counted, since a diff may take either of two equal lines for the added one.
  const twins = matchesOf(finding, match.path, [match.path], { get: () => old }).filter(
    ({ start }) => old.symbolAt(start) === symbol,
  );
  return twins.length <= Number(match.sameFile && match.sameSymbol);
}

/** Whether the definition around `place` can be `symbol` under a new name: it is new, and `symbol` did not just move. */
export function mayBeRenamed(symbol: string, { path, start }: Place, trail: Trail, files: HeadFiles): boolean {
  const hasMoved = trail.patches.some((patch) => definitionNamed(files.get(patch.path), symbol));
  const wasThere = !trail.historyLost && definitionNamed(trail.oldFile(path), files.get(path)?.symbolAt(start));
  return !hasMoved && !wasThere;
}

/** Long enough that they hardly turn up twice by chance. */
export function isDistinctive(lines: readonly string[]): boolean {
  return squash(lines.join("")).length >= DISTINCTIVE_LENGTH;
}

export function isInTest(file: HeadFile, line: number): boolean {
  const isTest = ({ parents, name, start, line: named }: Definition): boolean =>
    [...parents, name].some((each) => TEST_NAME.test(each)) ||
    file.slice({ start, end: named }).some((text) => TEST_ANNOTATION.test(text));
  return isTestPath(file.path) || definitionsAround(file, line).some(isTest);
}

export function isTestPath(path: string): boolean {
  return ["test", "mock"].includes(roleOf(path));
}

/** Its lines are there letter for letter, but a comment was opened above them. */
export function isCommentedOut(finding: StoredFinding, file: HeadFile, range: LineRange): boolean {
  return finding.surroundings !== undefined && !commentsCount(finding) && isBlank(codeOf(file).slice(range));
}

/** A check reads comments as it does code. For a model's finding, they count only if it cites nothing else. */
export function commentsCount({ source, surroundings }: StoredFinding): boolean {
  return source !== MODEL_SOURCE || surroundings?.commentOnly === true;
}

/** Whether the finding's definition had another line like its first. */
export function hadTwin({ surroundings }: StoredFinding, { path, start, isLatest }: Match, files: HeadFiles): boolean {
  // Marks can be equal by chance, so they speak only for an earlier wording, of which nothing else is known.
  if (isLatest) return surroundings?.twin === true;
  const file = files.get(path);
  const mark = file && markOf(path, codeOf(file).lines[start - 1] ?? "");
  return marksIn(`${surroundings?.above}${surroundings?.below}`).some((each) => each === mark);
}
