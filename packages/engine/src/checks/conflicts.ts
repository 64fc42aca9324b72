import { linesOf } from "@demur/scope";
import type { AddsAny, CheckedFile, CheckMatch } from "./check.js";
import { exampleBlocks } from "./example-blocks.js";

interface ConflictLine {
  /** "<" opens, "|" starts the base in diff3 style, "=" divides, ">" closes. */
  sign: string;
  label: string;
  line: number;
}

const MARKER = /^\uFEFF?(<{7}|\|{7}|={7}|>{7})(?:[ \t](.*))?$/s;
const ORDER = "<|=>";

/** What git writes after a marker: a revision or path, perhaps with the commit's subject, or one of its phrases. */
const GIT_LABEL =
  /^(?:[^\s<>|=]*\w[^\s<>|=]*$|(?:parent of )?[\da-f]{7,64}\b|Updated upstream|Stashed changes|Stash base|Temporary merge branch|merged common ancestors)/;

const PROSE = /\.(?:md|mdx|markdown|rst|adoc|asciidoc|txt)$|(?:^|\/)[A-Z]+$/;

export function checkConflicts({ patch: { path }, text }: CheckedFile, addsAny: AddsAny): CheckMatch[] {
  if (!/<{7}|={7}|>{7}|\|{7}/.test(text)) return [];
  const lines = linesOf(text);
  const blockOf = exampleBlocks(path, lines);
  const prose = PROSE.test(path);

  return groupMarkers(lines).flatMap((markers): CheckMatch[] => {
    const start = markers[0]?.line ?? 0;
    const end = markers.at(-1)?.line ?? 0;
    if (!isConflict(markers, lines, prose)) return [];
    if (blockOf.has(start) && blockOf.get(start) === blockOf.get(end)) return [];
    if (!markers.some(({ line }) => addsAny({ start: line, end: line }))) return [];
    return [
      {
        check: "conflict-marker",
        path,
        start,
        end,
        severity: "blocker",
        message: "Merge conflict markers are left in the file",
        harm: "The merge was not finished, so the file will not parse, or holds both versions at once.",
      },
    ];
  });
}

/** Puts together the markers that could belong to one conflict, whole or with some of them removed. */
function groupMarkers(lines: readonly string[]): ConflictLine[][] {
  const markers = lines.flatMap((text, index): ConflictLine[] => {
    const [, signs, label = ""] = MARKER.exec(text) ?? [];
    const isRule = signs === "=======" && label.trim() !== "";
    return signs && !isRule ? [{ sign: signs.charAt(0), label: label.trim(), line: index + 1 }] : [];
  });

  const groups: ConflictLine[][] = [];
  let opened = false;
  for (const [index, marker] of markers.entries()) {
    const group = groups.at(-1);
    const follows = ORDER.indexOf(marker.sign) > ORDER.indexOf(markers[index - 1]?.sign ?? ">");
    // Between an opening and a closing marker there may be more than one divider: a heading's underline, say.
    const inside = opened && marker.sign !== "<";
    if (group && (follows || inside)) group.push(marker);
    else groups.push([marker]);
    if (marker.sign === "<" || marker.sign === ">") opened = marker.sign === "<";
  }
  return groups.map((group) => (group.at(-1)?.sign === ">" ? group : upToDivider(group)));
}

/** With no closing marker, later rows of "=" are more likely underlines than part of the conflict. */
function upToDivider(group: ConflictLine[]): ConflictLine[] {
  const divider = group.findIndex(({ sign }) => sign === "=");
  return divider < 0 ? group : group.slice(0, divider + 1);
}

function isConflict(markers: readonly ConflictLine[], lines: readonly string[], prose: boolean): boolean {
  // The search-and-replace blocks in prompts for language models borrow git's notation.
  if (markers.some(({ label }) => /^(?:SEARCH|REPLACE|ORIGINAL|UPDATED)\b/.test(label))) return false;
  if (/^<.*=.*>$/.test([...new Set(markers.map(({ sign }) => sign))].join(""))) return true;
  if (markers.some(({ label }) => GIT_LABEL.test(label.slice(0, 300)))) return true;
  // A divider on its own is an underline, unless the line above it is plainly code.
  return !prose && markers.some(({ sign, line }) => sign === "=" && /[;{}]$/.test(lines[line - 2]?.trimEnd() ?? ""));
}
