import { type Definition, outline, qualifiedName } from "@demur/outline";
import { editsOf, type Hunk, type LineRange, linesOf } from "@demur/scope";
import { holds } from "../change/line-ranges.js";

/** Where a fix changed one file, in terms that outlast the edits made between the defect and its fix. */
export interface FixedPlaces {
  /** Qualified names. */
  definitions: Set<string>;
  /** For code outside any definition: the text of the lines that the fix removed, or inserted something between. */
  looseLines: Set<string>;
}

export function fixedPlacesOf(fix: { path: string; before: string; after: string; hunks: Hunk[] }): FixedPlaces {
  const places: FixedPlaces = { definitions: new Set(), looseLines: new Set() };
  const [before, after] = [outline(fix.path, fix.before), outline(fix.path, fix.after)];
  const oldLines = linesOf(fix.before);
  for (const { oldStart, newStart, removed, added } of editsOf(fix.hunks)) {
    const homes = [...homesOf(removed, oldStart, before), ...homesOf(added, newStart, after)];
    for (const home of homes) if (home) places.definitions.add(home);
    if (!homes.includes(undefined)) continue;
    const touched = removed.length > 0 ? removed : oldLines.slice(Math.max(0, oldStart - 2), oldStart);
    for (const line of touched) if (/\w/.test(line)) places.looseLines.add(line.trim());
  }
  return places;
}

/** Whether some lines of the file, as the blamed commit left it, lie where the fix later changed it. */
export function liesIn(places: FixedPlaces, file: { path: string; text: string }, { start, end }: LineRange): boolean {
  const definitions = outline(file.path, file.text);
  return linesOf(file.text)
    .slice(start - 1, end)
    .some((text, index) => {
      const home = homeOf(start + index, definitions);
      return home ? places.definitions.has(home) : places.looseLines.has(text.trim());
    });
}

function homesOf(lines: readonly string[], start: number, definitions: readonly Definition[]): (string | undefined)[] {
  return lines.flatMap((text, index) => (text.trim() === "" ? [] : [homeOf(start + index, definitions)]));
}

/** A function counts with all that is nested in it. A class does not, or any two of its methods would match. */
function homeOf(line: number, definitions: readonly Definition[]): string | undefined {
  const around = definitions
    .filter((definition) => holds(definition, line))
    .sort((a, b) => a.parents.length - b.parents.length);
  const home = around.find(({ kind }) => kind === "function") ?? around.at(-1);
  return home && qualifiedName(home);
}
