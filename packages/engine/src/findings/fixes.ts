// The lines, outside a finding's own, that fixed it.
import {
  type Anchor,
  anchorOf,
  CopyFinder,
  isDisplaced,
  markOf,
  marksIn,
  type SourceText,
  squash,
  surroundingsOf,
} from "@demur/fingerprint";
import type { FixedBy, StoredFinding } from "@demur/marker";
import { type Edit, type LineRange, overlaps, type Place } from "@demur/scope";
import type { Diff } from "../change/diff.js";
import type { LoadedFiles } from "../change/head-files.js";
import { holds } from "../change/line-ranges.js";
import { isDocumentPath, isInTest, isTestPath } from "../change/roles.js";
import { type ChangedLine, isEdited } from "../following/changed-line.js";
import type { Lineage } from "../following/lineage.js";
import { locate } from "../following/locate.js";
import { anchorIn, commentsCount } from "./anchors.js";

/** What was edited since a finding was raised. */
export interface EditsSince {
  diff: Diff;
  /** The files whose patch reaches back further, because the commit at which it was raised is gone. */
  inexact: ReadonlySet<string>;
}

/** A guard is rarely one line, and taking out its `throw` undoes it as surely as taking out its `if`. */
const MOST_LINES_EACH_WAY = 6;

/** Whether a line can be a fix at all. Whether it is one is the model's to say. */
export function canFix(finding: StoredFinding, changed: ChangedLine, { diff, inexact }: EditsSince): boolean {
  const { path, file, line, side, edit } = changed;
  const home = diff.files.get(finding.path);
  if (isDocumentPath(path) && !isDocumentPath(finding.path)) return false;
  if (isInTest(file, line) && !(home ? isInTest(home, finding.start) : isTestPath(finding.path))) return false;
  if (!isEdited(changed, diff, commentsCount(finding), finding.path)) return false;

  const codeOf = (version: SourceText | undefined, lines: LineRange): string[] =>
    version?.slice(lines, version.uncommented).map(squash) ?? [];
  const cited = finding.awaitsRecheck ? [] : codeOf(home, finding);
  const code = codeOf(file, { start: line, end: line }).join();
  const { surroundings: now, raisedAmong: then = now } = finding;
  const hasMoved = Boolean(then && now && isDisplaced(then, now));
  // The flaw itself, on both sides of one edit, was only laid out anew.
  const isIn = (lines: readonly string[]): boolean => code !== "" && squash(lines.join("")).includes(code);
  if (path === finding.path && isIn(cited) && isIn(edit.removed) && isIn(edit.added)) return hasMoved;
  if (side === "removed") return !inexact.has(path);

  const offset = cited.indexOf(code);
  if (path !== finding.path || !holds(file.around(finding), line)) {
    // A copy of the flaw somewhere else does nothing for the flaw.
    const start = line - offset;
    return offset < 0 || codeOf(file, { start, end: start + cited.length - 1 }).join() !== cited.join();
  }
  if (!inexact.has(path) && (!now?.symbol || diff.oldFile(path).definitionOf(now.symbol))) return true;
  // To this diff the whole definition is new. The marker shows which lines were there, and whether they changed places.
  const wasThere = marksIn(`${then?.above ?? ""}${then?.below ?? ""}`).includes(markOf(path, code));
  return hasMoved || (!wasThere && offset < 0);
}

/** What the marker keeps of a fix, to tell when it is undone. */
export function fixAt({ path, file, line, side, edit }: ChangedLine, cited: StoredFinding, diff: Diff): FixedBy {
  const verbatim = commentsCount(cited);
  const [flaw, home] = [anchorIn(cited), diff.files.get(cited.path)];
  const isFlaw = (): boolean =>
    side === "added"
      ? path === cited.path && holds(cited, line)
      : new CopyFinder([flaw]).in(flaw, file).some((copy) => holds(copy, line));
  // A line that only moved fixes by where it stands among the others, so all of those are part of the fix.
  if (home && !flaw.vacated && isFlaw()) return fixOf(anchorOf(home, home.around(cited), verbatim), cited.start);
  if (side === "removed") {
    const anchor = anchorOf(file, { start: line, end: line }, verbatim);
    const { start } = diff.files.get(path)?.clamp({ start: edit.newStart, end: edit.newStart }) ?? { start: 1 };
    const copies = new CopyFinder([anchor]).in(anchor, diff.files.get(path)).length;
    return { ...fixOf({ ...anchor, start, end: start }, start), copies };
  }
  const around = file.around({ start: line, end: line });
  const code = file.significant(verbatim)[line - 1]?.trim();
  const isRemovedHere = (each: Edit): boolean =>
    overlaps(around, { start: each.newStart, end: each.newStart + each.added.length }) &&
    diff.significant(path, each, verbatim).removed.some((old) => old.trim() === code);
  if (diff.editsAt(path).some(isRemovedHere)) return fixOf(anchorOf(file, around, verbatim), line);
  const start = Math.max(around.start, edit.newStart, line - MOST_LINES_EACH_WAY);
  const end = Math.min(around.end, edit.newStart + edit.added.length - 1, line + MOST_LINES_EACH_WAY);
  return fixOf(anchorOf(file, { start, end }, verbatim), line);
}

/** Where each fix stands at the head. Undefined for one that a push undid, or may have. */
export function followFixes(
  fixes: readonly (FixedBy | undefined)[],
  lineage: Lineage,
  files: LoadedFiles,
): (FixedBy | undefined)[] {
  const finder = new CopyFinder(fixes.flatMap((fix) => (fix?.copies === undefined ? [] : anchorOfFix(fix))));
  const additions = fixes.flatMap((fix) => (fix && fix.copies === undefined ? fix : []));
  const located = new Map(
    locate(additions.map(anchorOfFix), lineage, files).map((where, at) => [additions[at], where]),
  );
  return fixes.map((fix) => {
    if (!fix) return undefined;
    const anchor = anchorOfFix(fix);
    const along = lineage.along(anchor).at;
    if (fix.copies !== undefined) {
      const copies = finder.in(anchor, files.get(along.path)).length;
      return copies > fix.copies ? undefined : { ...movedTo(fix, { ...along, end: along.start }), copies };
    }
    const { kind, at = along } = located.get(fix) ?? {};
    const file = files.get(at.path);
    if (kind !== "intact" || !file || !fix.surroundings) return undefined;
    // The same guard in a namesake elsewhere does not stand in for one that was taken out.
    if (at.path !== along.path && files.get(along.path)?.definitionOf(fix.surroundings.symbol)) return undefined;
    const surroundings = surroundingsOf(file, at);
    return isDisplaced(fix.surroundings, surroundings) ? undefined : { ...movedTo(fix, at), surroundings };
  });
}

function fixOf({ path, start, end, hashes, exact, surroundings }: Anchor, line: number): FixedBy {
  return { path, line, start, end, hash: hashes[0] ?? "", exact: exact?.[0], surroundings };
}

function anchorOfFix({ path, start, end, hash, exact, surroundings }: FixedBy): Anchor {
  return {
    path,
    start,
    end,
    hashes: [hash],
    exact: exact ? [exact] : undefined,
    surroundings,
    verbatim: surroundings?.commentOnly,
  };
}

function movedTo(fix: FixedBy, { path, start, end }: Place): FixedBy {
  return { ...fix, path, start, end, line: Math.min(end, fix.line + start - fix.start) };
}
