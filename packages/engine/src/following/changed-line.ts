import type { SourceText } from "@demur/fingerprint";
import { qualifiedName } from "@demur/outline";
import type { Edit } from "@demur/scope";
import type { Diff } from "../change/diff.js";

/** A line that an edit added or removed. */
export interface ChangedLine {
  path: string;
  edit: Edit;
  side: "added" | "removed";
  /** The version of the file that holds it, and its number there. */
  file: SourceText;
  line: number;
}

/**
 * Whether a line is truly new or gone, or has changed places. A diff also lists lines that were only laid out anew, or
 * copied with their function from one of its files or from `source`.
 */
export function isEdited(changed: ChangedLine, diff: Diff, verbatim: boolean, source: string = changed.path): boolean {
  const { path, edit, side, line } = changed;
  if (diff.keepsCode(path, edit, verbatim) || isInUneditedFunction(changed, diff, verbatim, source)) return false;
  const sides = diff.significant(path, edit, verbatim);
  const [own, other] = [sides[side], sides[side === "added" ? "removed" : "added"]];
  const offset = line - (side === "added" ? edit.newStart : edit.oldStart);
  const fromEnd = alikeLines(own.toReversed(), other.toReversed(), (run, line) => line + run);
  if (offset < alikeLines(own, other, (run, line) => run + line) || offset >= own.length - fromEnd) return false;
  // It kept its place if it has the same position among the lines that both sides have.
  const [inOwn, inOther] = [new Set(own), new Set(other)];
  const position = own.slice(0, offset).filter((code) => code !== "" && inOther.has(code)).length;
  return other.filter((code) => code !== "" && inOwn.has(code))[position] !== own[offset];
}

/** How many of the first lines of `own` are the first of `other`, wherever each side breaks them. */
function alikeLines(
  own: readonly string[],
  other: readonly string[],
  join: (run: string, line: string) => string,
): number {
  let [alike, ours, theirs, next] = [0, "", "", 0];
  for (const [index, line] of own.entries()) {
    ours = join(ours, line);
    while (theirs.length < ours.length && next < other.length) theirs = join(theirs, other[next++] ?? "");
    if (ours === theirs) [alike, ours, theirs] = [index + 1, "", ""];
    else if (ours.length >= theirs.length) break;
  }
  return alike;
}

/** A function that was moved or copied whole is new to a diff. Only its first lines stand for that: its body is as it was. */
function isInUneditedFunction(
  { path, file, line, side }: ChangedLine,
  diff: Diff,
  verbatim: boolean,
  source: string,
): boolean {
  const holder = file.holderAt(line);
  if (holder?.kind !== "function" || line <= holder.signatureEnd) return false;
  const name = qualifiedName(holder);
  const otherVersion = (at: string): SourceText | undefined =>
    side === "added" ? diff.oldFile(at) : diff.files.get(at);
  const textIn = (version: SourceText | undefined): string | undefined => {
    const definition = version?.definitionOf(name);
    return definition && version?.slice(definition, version.significant(verbatim)).join("");
  };
  const own = file.slice(holder, file.significant(verbatim)).join("");
  const atHome = textIn(otherVersion(path));
  if (atHome !== undefined) return atHome === own;
  return [source, ...diff.patches.map((each) => each.path)]
    .map(otherVersion)
    .some((version) => version?.defines(name) && textIn(version) === own);
}
