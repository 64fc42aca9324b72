import type { StoredFinding } from "@demur/marker";
import { overlaps, type Place } from "@demur/scope";
import type { HeadFiles } from "../change/head-files.js";
import { copiesOf, stillMissing } from "./anchor.js";
import { hadTwin, type Match, matchesOf } from "./same-code.js";
import { definitionNamed, isBetweenNeighbours } from "./surroundings.js";
import type { Trail } from "./trail.js";

/** Where a push put the lines of a fixed finding back, if it did. `now` is where its fix stands at the head. */
export function placePutBack(finding: StoredFinding, now: Place, trail: Trail, files: HeadFiles): Place | undefined {
  const file = files.get(now.path);
  if (finding.missing === "file") return stillMissing(finding, file) ? { path: now.path, start: 1, end: 1 } : undefined;

  const paths = [now.path, ...trail.patches.map(({ path }) => path)];
  const matches = matchesOf(finding, now.path, paths, files).filter((match) =>
    stillMissing({ ...finding, ...match }, files.get(match.path)),
  );
  // Equal lines that stood in the file all along may be moved or indented without bringing anything back.
  const hasGained = matches.filter(({ sameFile }) => sameFile).length > (finding.copies ?? 0);
  // A diff can pair the returning lines with a look-alike that goes, so what their own definition gained counts too.
  const atHome = (some: Match[]): number => some.filter(({ sameFile, sameSymbol }) => sameFile && sameSymbol).length;
  const before = (): Match[] => matchesOf(finding, now.path, [now.path], { get: (path) => trail.oldFile(path) });
  const homeHasGained = !trail.historyLost && atHome(matches) > 0 && atHome(matches) > atHome(before());
  const symbol = finding.surroundings?.symbol;
  const definitionLeft = Boolean(symbol) && !definitionNamed(file, symbol);
  const isRestored = !trail.historyLost && trail.patchAt(now.path)?.before === undefined;
  const isFixRemoved = !trail.historyLost && trail.removalsOf({ ...finding, path: now.path }).length > 0;
  // With no copy on record, such lines were written since the fix, even if their nearest neighbours are new.
  const isAmidOldCode = (match: Match): boolean =>
    Boolean(!finding.copies && file && finding.surroundings && isBetweenNeighbours(file, match, finding.surroundings));

  const isBack = (match: Match): boolean => {
    const { sameFile, sameSymbol, distinctive, shared, samePiece, strayedIntoTest } = match;
    if (finding.missing) return sameFile && hasGained;
    if (strayedIntoTest) return false;
    if (!sameFile)
      return trail.isAdded(match) && (samePiece || (distinctive && !finding.copies) || (sameSymbol && definitionLeft));
    const isBeside = overlaps(match, { start: now.start - 1, end: now.end + 1 });
    const isHome = sameSymbol && (shared > 0 || isRestored || !finding.surroundings || isBeside);
    if (homeHasGained && (isHome || (sameSymbol && isFixRemoved))) return true;
    if (trail.historyLost && sameSymbol && (shared > 0 || isAmidOldCode(match)) && !hadTwin(finding, match, files))
      return true;
    if (!trail.historyLost && !trail.isAdded(match)) return false;
    if (samePiece && sameSymbol && overlaps(match, now)) return true;
    return hasGained && (isHome || samePiece || distinctive);
  };
  const distance = ({ sameFile, start }: Match): number =>
    sameFile ? Math.abs(start - now.start) : Number.MAX_SAFE_INTEGER;
  const [best] = matches.filter(isBack).sort((a, b) => b.shared - a.shared || distance(a) - distance(b));
  return best && { path: best.path, start: best.start, end: best.end };
}

/** How often a fixed finding's lines stand in its file anyway. */
export function countCopies(finding: StoredFinding, files: HeadFiles): number {
  const file = files.get(finding.path);
  if (finding.missing) return copiesOf(finding, file).length;
  return matchesOf(finding, finding.path, [finding.path], files).length;
}
