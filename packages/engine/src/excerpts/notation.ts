import type { StoredFinding } from "@demur/marker";
import type { FileChange, Place } from "@demur/scope";
import { shortened } from "../wording.js";
import type { Row } from "./rows.js";

// Anything but a tab that a reader could take for a line break, or not see at all.
const INVISIBLE = /[^\P{Cc}\t]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

export function visible(line: string): string {
  return line.replace(INVISIBLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Every row has a gutter, so no line of a file can pose as a heading or a delimiter. */
export function gutterOf({ sign, line }: Pick<Row, "sign" | "line">): string {
  return sign === "-" ? `${" ".repeat(String(line).length)} - ` : `${line} ${sign} `;
}

export function pathLabel(path: string, remarks: readonly (string | false | undefined)[] = []): string {
  const label = visible(path) === path && !/["\t]/.test(path) ? path : visible(JSON.stringify(path));
  return remarks.some(Boolean) ? `${label} (${remarks.filter(Boolean).join("; ")})` : label;
}

export function pathsOf(places: readonly { path: string }[]): string[] {
  return [...new Set(places.map(({ path }) => path))];
}

export function headingOf({ path, oldPath, before, after }: FileChange, more: readonly string[]): string {
  const remarks = [
    !before && "new file",
    !after && "deleted",
    oldPath !== undefined && `renamed from ${pathLabel(oldPath)}`,
    after?.kind === "link" && "symbolic link",
    after && after.kind !== "link" && before && before.kind !== after.kind && `was ${before.kind}, now ${after.kind}`,
  ];
  return `## ${pathLabel(path, [...remarks, ...more])}`;
}

/** In a small window, a long harm would leave no room for the code. */
export function withShortHarm<Claim extends { finding: StoredFinding }>(claim: Claim, codeBytes: number): Claim {
  const { finding } = claim;
  if (!finding.harm || finding.harm.length <= codeBytes / 4) return claim;
  return { ...claim, finding: { ...finding, harm: shortened(finding.harm, Math.floor(codeBytes / 4)) } };
}

export function placeLabel({ path, start, end }: Place): string {
  return `${pathLabel(path)}:${start}-${end}`;
}

export function claimOf(finding: StoredFinding): string {
  const { fingerprint, message, harm, also = [] } = finding;
  return [
    `id ${fingerprint} at ${placeLabel(finding)}`,
    `defect: ${visible(message)}`,
    ...(harm ? [`harm: ${visible(harm)}`] : []),
    ...also.map((place) => `also at ${placeLabel(place)}, where the harm must be gone too: ${visible(place.message)}`),
  ].join("\n  ");
}
