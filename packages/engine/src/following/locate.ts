import { type Copy, CopyFinder, isStillMissing, marksIn, resemblanceOf, surroundingsOf } from "@demur/fingerprint";
import { overlaps, type Place } from "@demur/scope";
import type { LoadedFiles } from "../change/head-files.js";
import { widened } from "../change/line-ranges.js";
import { isInTest, isTestPath } from "../change/roles.js";
import type { Heir, Lineage, Sought, Whereabouts } from "./lineage.js";

/** Lines with more copies than this are known only by the definition that they are in. */
const COMMON_LINE = 16;

/**
 * Where each anchor's lines are now. Those that did not simply stay are looked for: a copy is the same code if it
 * resembles the anchor and descends from it.
 */
export function locate(anchors: readonly Sought[], lineage: Lineage, files: LoadedFiles): Whereabouts[] {
  const found = new Map(anchors.map((anchor) => [anchor, withoutSearch(anchor, lineage, files)]));
  const lost = [...found].filter(([{ missing }, { kind }]) => kind !== "intact" && missing !== "file");
  const finder = new CopyFinder(lost.map(([anchor]) => anchor));

  const claims = lost.flatMap(([anchor, from]) => {
    const searched = new Set([files.get(from.at.path), ...finder.holders(anchor, lineage.filesFor(anchor))]);
    const copiesIn: Heir["copiesIn"] = (file) => finder.in(anchor, file);
    const copies = [...searched].flatMap(copiesIn);
    found.set(anchor, { ...from, copies: copies.length });
    const isInItsDefinition = ({ file, start }: Copy): boolean => file.symbolAt(start) === anchor.surroundings?.symbol;
    return (copies.length > COMMON_LINE ? copies.filter(isInItsDefinition) : copies)
      .map((copy) => heirOf({ anchor, from, copiesIn }, copy, lineage, files))
      .filter((heir) => resembles(heir) && lineage.descends(heir));
  });

  const holders = new Map<string, Sought[]>();
  const hold = (anchor: Sought, { path, start, end }: Place): void => {
    found.set(anchor, { kind: "intact", at: { path, start, end } });
    holders.set(`${start} ${path}`, [...(holders.get(`${start} ${path}`) ?? []), anchor]);
  };
  for (const [anchor, { kind, at }] of found) if (kind === "intact") hold(anchor, at);
  // The best claim goes first, so that no anchor takes the lines of its twin.
  for (const heir of claims.sort(byRank)) {
    const { anchor } = heir;
    const isTaken = holders.get(`${heir.start} ${heir.path}`)?.some((holder) => excludes(holder, anchor));
    if (!isTaken && found.get(anchor)?.kind !== "intact") hold(anchor, heir);
  }
  return anchors.flatMap((anchor) => found.get(anchor) ?? []);
}

function withoutSearch(anchor: Sought, lineage: Lineage, files: LoadedFiles): Whereabouts {
  const { kind, at } = lineage.along(anchor);
  const isAsCited = isStillMissing(anchor, files.get(at.path), at);
  if (anchor.missing === "file") return { kind: isAsCited ? "intact" : "edited", at };
  if (anchor.vacated) return { kind: "gone", at };
  return { kind: kind === "intact" && !isAsCited ? "edited" : kind, at };
}

function heirOf(
  search: Pick<Heir, "anchor" | "from" | "copiesIn">,
  copy: Copy,
  lineage: Lineage,
  files: LoadedFiles,
): Heir {
  const { anchor, from } = search;
  const { path } = copy.file;
  const resemblance = resemblanceOf(anchor, copy);
  const symbol = anchor.surroundings?.symbol ?? "";
  const definitionLeft = symbol !== "" && !files.get(from.at.path)?.definitionOf(symbol);
  // A definition was not renamed if it is now in another file, or if one with the new name was there already.
  const mayBeRenamed = (): boolean =>
    (resemblance.shared > 0 || (standsAlone(anchor) && overlaps(copy, from.at))) &&
    !lineage.before(anchor)?.definitionOf(copy.file.symbolAt(copy.start)) &&
    !lineage.filesFor(anchor).some((file) => file.defines(symbol));
  const isHome = path === from.at.path && (resemblance.sameDefinition || (definitionLeft && mayBeRenamed()));
  return { ...search, ...copy, ...resemblance, path, definitionLeft, isHome };
}

function resembles(heir: Heir): boolean {
  const { vacated, settled, missing, surroundings } = heir.anchor;
  const { from, isHome, sameDefinition, sameNeighbours, shared, long } = heir;
  if (missing && heir.path !== from.at.path) return false;
  const wasDeleted = from.kind === "gone" && !vacated;
  // Tests repeat the code that they test, so only a whole definition can have moved into one.
  const entersTest = !isHome && !isTestPath(from.at.path) && isInTest(heir.file, heir.start);
  if (entersTest) return sameNeighbours && wasDeleted && heir.definitionLeft;
  if (sameNeighbours || long) return true;
  // After a fix, a short line is written anew as often as it is put back.
  const isInPlace =
    overlaps(heir, widened(from.at, 1)) || surroundingsOf(heir.file, heir).below === surroundings?.below;
  if (isHome) return !settled || shared > 0 || !surroundings || isInPlace;
  return sameDefinition && surroundings !== undefined && (shared > 0 || wasDeleted || heir.definitionLeft);
}

/** Its definition holds nothing else, so no neighbour can speak for a copy. */
function standsAlone({ surroundings }: Sought): boolean {
  return marksIn(`${surroundings?.above ?? ""}${surroundings?.below ?? ""}`).length <= 1;
}

function excludes(holder: Sought, claimant: Sought): boolean {
  const stoodTogether =
    holder.path === claimant.path && overlaps(holder, claimant) && holder.vacated === claimant.vacated;
  return !stoodTogether && (holder.weight ?? 0) >= (claimant.weight ?? 0);
}

/** Lower is better. */
function rankOf(heir: Heir): number[] {
  const { anchor, from, isHome, sameDefinition } = heir;
  const sameFile = heir.path === from.at.path;
  return [
    Number(anchor.vacated ?? false),
    -(isHome && sameDefinition),
    heir.wording,
    // Lines that were edited where they stand need no other place. Lines that were deleted have none.
    -(from.kind === "gone"),
    -sameDefinition,
    -heir.shared,
    -(sameFile && overlaps(heir, from.at)),
    -sameFile,
    // Twins keep their order.
    anchor.start,
    heir.start,
  ];
}

function byRank(a: Heir, b: Heir): number {
  const other = rankOf(b);
  return rankOf(a).reduce((order, value, index) => order || value - (other[index] ?? 0), 0);
}
