import { editsOf, type Patch } from "@demur/scope";
import { numbersOf } from "../change/line-ranges.js";
import { findCredentials } from "../secrets/find-credentials.js";
import type { Settings } from "../settings/schema.js";
import { checkBidi } from "./bidi.js";
import type { AddsAny, CheckedFile, CheckMatch, CredentialScan } from "./check.js";
import { checkConflicts } from "./conflicts.js";
import { checkCredentials } from "./credentials.js";
import { checkFalseMark } from "./false-mark.js";
import { checkSettings } from "./settings.js";

/** What the built-in checks find in the lines that a patch adds, by line. */
export async function runChecks(
  file: CheckedFile,
  scan: CredentialScan = findCredentials,
  shared?: Settings["shared"],
): Promise<CheckMatch[]> {
  const { patch, text, allAdded } = file;
  const addsAny = allAdded ? (): boolean => true : addedLines(patch);
  const inAddedLines = addsAny && [
    checkConflicts(file, addsAny),
    checkCredentials(patch.path, text, await scan(text, patch.path)).filter(addsAny),
    checkBidi(file).filter(addsAny),
    checkFalseMark(file),
  ];
  return [...(inAddedLines ?? []), checkSettings(file, shared)].flat().sort((a, b) => a.start - b.start);
}

function addedLines({ hunks }: Patch): AddsAny | undefined {
  const added = new Set(editsOf(hunks).flatMap((edit) => edit.added.map((_text, offset) => edit.newStart + offset)));
  return added.size > 0 ? (lines) => numbersOf(lines).some((line) => added.has(line)) : undefined;
}
