import { hashLines } from "@demur/fingerprint";
import type { FixedBy, StoredFinding } from "@demur/marker";
import { follow, type Place } from "@demur/scope";
import { HeadFile, type HeadFiles } from "../change/head-files.js";
import type { MaskedFiles } from "../change/learn-secrets.js";
import { codeOf, hasWord, isBlank, squash } from "./code-lines.js";
import { isInTest } from "./same-code.js";
import { isWithin, likenessOf, surroundingsOf } from "./surroundings.js";
import type { ChangedLine, Trail } from "./trail.js";

/** A shorter part of a line could be in any of them. */
const LEAST_FRAGMENT = 8;
/** A guard is rarely one line, and taking out its `throw` undoes it as surely as taking out its `if`. */
const MOST_LINES_EACH_WAY = 6;
const GUTTER = /^\s*(?:\d+ [+ ]|[+-]) /;

/** The fix that a recheck quoted, if the quote is code, and is among `changed`: the lines within the finding's reach. */
export function findFix(
  { path, quote }: { path: string; quote: string },
  changed: readonly ChangedLine[],
  { files, masker }: MaskedFiles,
): FixedBy | undefined {
  const isNamed = (line: ChangedLine): number => Number(path.endsWith(line.path));
  const candidates = changed.toSorted(
    (a, b) => isNamed(b) - isNamed(a) || Number(b.sign === "+") - Number(a.sign === "+"),
  );
  const text = quote.trim().replace(/^`+\w*\n|^`|`+$/g, "");
  const quoted = codeOf(new HeadFile(candidates[0]?.path ?? path, text)).lines.filter(hasWord);

  for (const line of quoted) {
    const forms = [squash(line), squash(line.replace(GUTTER, ""))];
    const shown = ({ code }: ChangedLine): string => squash(masker.mask(code));
    const found =
      candidates.find((each) => forms.includes(shown(each))) ??
      candidates.find((each) => forms.some((form) => form.length >= LEAST_FRAGMENT && shown(each).includes(form))) ??
      // Several lines quoted as one.
      candidates.find(
        (each) =>
          each.sign === "+" && squash(line).startsWith(shown(each)) && squashedAt(each, files).startsWith(squash(line)),
      );
    if (found) return fixAt(found, changed, files);
  }
  return undefined;
}

/** The code from a changed line on, as far as a fix goes. */
function squashedAt({ path, line }: ChangedLine, files: HeadFiles): string {
  const file = files.get(path);
  return file
    ? squash(
        codeOf(file)
          .slice({ start: line, end: line + MOST_LINES_EACH_WAY })
          .join(""),
      )
    : "";
}

function fixAt({ path, line, sign, code }: ChangedLine, changed: readonly ChangedLine[], files: HeadFiles): FixedBy {
  const file = files.get(path);
  if (sign === "-" || !file) {
    const hash = hashLines(path, [code]);
    const { start } = file?.clamp({ start: line, end: line }) ?? { start: 1 };
    return { path, line: start, start, end: start, hash, copies: file ? codeOf(file).find(hash).length : 0 };
  }
  const added = new Set(changed.filter((each) => each.path === path && each.sign === "+").map((each) => each.line));
  const range = { start: line, end: line };
  while (added.has(range.start - 1) && line - range.start < MOST_LINES_EACH_WAY) range.start--;
  while (added.has(range.end + 1) && range.end - line < MOST_LINES_EACH_WAY) range.end++;
  return { path, line, ...range, hash: codeOf(file).hash(range), surroundings: surroundingsOf(file, range) };
}

/** Where a fix stands at the head. Undefined if a push undid it, or may have. `now` is where its finding stands. */
export function followFix(
  { fixedBy: fix, ...before }: StoredFinding & { fixedBy: FixedBy },
  now: Place,
  trail: Trail,
  files: HeadFiles,
): FixedBy | undefined {
  const [along] = trail.historyLost
    ? []
    : follow([{ ...fix, hashes: [] }], { patches: trail.patches, isCosmetic: (at, edit) => trail.keepsCode(at, edit) });
  const path = trail.pathNow(fix.path);
  const file = files.get(path);
  const movedTo = ({ path, start, end }: Place): FixedBy => ({
    ...fix,
    path,
    start,
    end,
    line: Math.min(end, fix.line + start - fix.start),
  });

  if (fix.copies !== undefined) {
    const copies = file ? codeOf(file).find(fix.hash).length : 0;
    return copies > fix.copies ? undefined : { ...movedTo({ ...fix, ...along, path }), copies };
  }

  const isIntact =
    along?.kind === "unchanged" && file && !isBlank(codeOf(file).slice(along)) && holds(fix, along, files);
  const place = isIntact ? along : findAgain(fix, [path, ...trail.patches.map((patch) => patch.path)], files);
  const held = place && files.get(place.path);
  if (!held) return undefined;
  // A guard that ends up on the other side of what it guards is no guard.
  const wasBeside = fix.path === before.path && fix.surroundings?.symbol === before.surroundings?.symbol;
  if (wasBeside && (place.path !== now.path || fix.start <= before.start !== place.start <= now.start))
    return undefined;
  return { ...movedTo(place), surroundings: surroundingsOf(held, place) };
}

/** Lines that a patch left alone can still end up in a comment, or in another function. */
function holds({ hash, surroundings }: FixedBy, place: Place, files: HeadFiles): boolean {
  const file = files.get(place.path);
  if (!file || !surroundings) return false;
  const isHome = isWithin(file, place.start, surroundings.symbol) || likenessOf(file, place, surroundings).shared > 0;
  return isHome && codeOf(file).hash(place).slice(1) === hash.slice(1);
}

/** The same lines, in the same definition, next to at least some of the same code. */
function findAgain({ hash, surroundings }: FixedBy, paths: readonly string[], files: HeadFiles): Place | undefined {
  for (const [index, path] of paths.entries()) {
    const file = files.get(path);
    if (!file || !surroundings) continue;
    const found = codeOf(file)
      .find(hash)
      .find((range) => {
        const { shared, whole } = likenessOf(file, range, surroundings);
        const isHome = isWithin(file, range.start, surroundings.symbol);
        return index === 0 ? isHome && (shared > 0 || whole) : isHome && whole && !isInTest(file, range.start);
      });
    if (found) return { path, ...found };
  }
  return undefined;
}
