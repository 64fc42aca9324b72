import { hashLines } from "@demur/fingerprint";
import { bySeverity, type StoredFinding } from "@demur/marker";
import { type Edit, type Followed, follow, overlaps, type Place } from "@demur/scope";
import type { HeadFiles } from "../change/head-files.js";
import { isBlank } from "./code-lines.js";
import {
  commentsCount,
  isCommentedOut,
  isDistinctive,
  isSameCode,
  type Match,
  matchesOf,
  mayBeRenamed,
  type Search,
  type Vacated,
} from "./same-code.js";
import { definitionNamed, isWithin } from "./surroundings.js";
import type { Trail } from "./trail.js";

/** Where a finding is at the head. "edited" gives what took the place of its lines. */
export type Located = Followed & Pick<Vacated, "deleted">;

/** Where the patches alone put each finding's lines. */
export function alongTrail(findings: readonly StoredFinding[], trail: Trail, files: HeadFiles): Located[] {
  if (trail.historyLost) {
    return findings.map(({ path: oldPath, start, end }) => {
      const path = trail.pathNow(oldPath);
      return { kind: "edited", path, start, end, deleted: !files.get(path) };
    });
  }
  const cited = findings.map(({ path, start, end, awaitsRecheck: edited }) => ({
    path,
    start,
    end,
    edited,
    hashes: [],
  }));
  const { patches } = trail;
  const asCode = follow(cited, { patches, isCosmetic: (path, edit) => trail.keepsCode(path, edit) });
  const asText = follow(cited, {
    patches,
    isCosmetic: (path, { removed, added }) => hashLines(path, removed) === hashLines(path, added),
  });

  return findings.map((finding, index): Located => {
    const along = (commentsCount(finding) ? asText : asCode)[index] ?? { ...finding, kind: "edited" };
    const mayHaveGrown = along.end - along.start > finding.end - finding.start || trail.isAdded(along);
    const place = along.kind === "unchanged" && mayHaveGrown ? narrowed(finding, along, files) : along;
    const file = files.get(place.path);
    const touching = trail.removalsOf({ ...finding, path: place.path });
    const symbol = finding.surroundings?.symbol;
    const own = definitionNamed(file, symbol);
    const addsNothing = (edit: Edit): boolean =>
      isBlank((commentsCount(finding) ? edit : trail.codeOf(place.path, edit)).added);
    const deleted = !file || (touching.length > 0 && touching.every(addsNothing));
    if (!file || place.kind === "edited" || !trail.patchAt(place.path)) return { ...place, deleted };
    if (isCommentedOut(finding, file, place)) return { ...place, kind: "edited", deleted: true };

    // A diff pairs equal lines wherever they are, such as a `return true;` with that of a function added below.
    if (!symbol || isDistinctive(file.slice(place)) || isWithin(file, place.start, symbol))
      return { ...place, deleted };
    if (own) return { kind: "edited", path: place.path, start: own.line, end: own.end, deleted };
    return { ...place, kind: mayBeRenamed(symbol, place, trail, files) ? "unchanged" : "edited", deleted };
  });
}

/** A formatter's edit can span a whole file. Anchored to all of that, a finding would count as edited by any push. */
function narrowed(finding: StoredFinding, place: Followed, files: HeadFiles): Followed {
  const within = matchesOf(finding, place.path, [place.path], files).filter((match) => overlaps(match, place));
  const [best] = within.sort((a, b) => Number(b.sameSymbol) - Number(a.sameSymbol) || b.shared - a.shared);
  return best ? { ...place, start: best.start, end: best.end } : place;
}

/** Looks for the lines of the findings that `places` lost, in what the push and the whole `change` added. */
export function relocate(findings: readonly StoredFinding[], places: readonly Located[], search: Search): Located[] {
  const { trail, change, files } = search;
  const paths = [...trail.patches, ...change.patches].map(({ path }) => path);
  const claims = findings.flatMap((finding, index) => {
    const vacated = places[index];
    if (vacated?.kind !== "edited") return [];
    const matches = matchesOf(finding, vacated.path, [vacated.path, ...paths], files);
    return matches
      .filter((match) => isSameCode(finding, match, vacated, search))
      .map((match) => ({
        finding,
        index,
        match,
        rank: [...rankOf(match, vacated, trail), finding.start, match.start],
      }));
  });

  // The best claim on some lines goes first, so that one finding cannot take those of its twin. Twins keep their order.
  const located = [...places];
  for (const { finding, index, match } of claims.sort((a, b) => compare(a.rank, b.rank))) {
    if (located[index]?.kind === "unchanged") continue;
    const isTaken = findings.some((other, at) => {
      const place = located[at];
      const isThere = place?.kind === "unchanged" && samePlace(place, match);
      return isThere && !samePlace(other, finding) && bySeverity(other.severity, finding.severity) <= 0;
    });
    const { path, start, end } = match;
    if (!isTaken) located[index] = { kind: "unchanged", path, start, end, deleted: false };
  }
  return located;
}

/** Lower is better. */
function rankOf(match: Match, vacated: Vacated, { historyLost }: Trail): number[] {
  const { sameFile, sameSymbol, shared, distinctive, isLatest } = match;
  const inPlace = sameFile && overlaps(match, vacated);
  const isHome = sameFile && sameSymbol;
  return [
    // With the old commit gone, line numbers are only good for breaking a tie.
    -(inPlace && !historyLost && (isHome || distinctive)),
    -isHome,
    -isLatest,
    // Lines that were edited where they stand need no other place. Lines that were deleted have none.
    -vacated.deleted,
    -shared,
    -sameSymbol,
    -inPlace,
    -distinctive,
    -sameFile,
  ];
}

function compare(a: readonly number[], b: readonly number[]): number {
  const at = a.findIndex((value, index) => value !== b[index]);
  return at < 0 ? 0 : (a[at] ?? 0) - (b[at] ?? 0);
}

function samePlace(a: Place, b: Place): boolean {
  return a.path === b.path && overlaps(a, b);
}
