import { editsOf, type Patch } from "@demur/scope";
import { findCredentials } from "../secrets/find-credentials.js";
import type { Settings } from "../settings/schema.js";
import { checkBidi } from "./bidi.js";
import type { AddsAny, CheckedFile, CheckMatch, CredentialScan } from "./check.js";
import { checkConflicts } from "./conflicts.js";
import { checkCredentials } from "./credentials.js";
import { checkFalseMark } from "./false-mark.js";
import { checkSettings } from "./settings.js";

/** What the built-in checks find in the lines that each patch adds, in the order of the files and then by line. */
export async function runChecks(
  files: readonly CheckedFile[],
  scan: CredentialScan = findCredentials,
  shared?: Settings["shared"],
): Promise<CheckMatch[]> {
  const matches: CheckMatch[][] = [];
  for (const file of files) {
    const addsAny = file.allAdded ? (): boolean => true : addedLines(file.patch);
    const inAddedLines = addsAny
      ? [
          ...checkConflicts(file, addsAny),
          ...checkCredentials(
            { path: file.patch.path, text: file.text },
            addsAny,
            await scan(file.text, file.patch.path),
          ),
          ...checkBidi(file, addsAny),
          ...checkFalseMark(file),
        ]
      : [];
    matches.push([...inAddedLines, ...checkSettings(file, shared)].sort((a, b) => a.start - b.start));
  }
  return matches.flat();
}

function addedLines({ hunks }: Patch): AddsAny | undefined {
  const added = new Set(editsOf(hunks).flatMap((edit) => edit.added.map((_text, offset) => edit.newStart + offset)));
  if (added.size === 0) return undefined;
  return ({ start, end }) => {
    for (let line = start; line <= end; line++) if (added.has(line)) return true;
    return false;
  };
}
