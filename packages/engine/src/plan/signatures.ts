import { type Definition, outline } from "@demur/outline";
import { editsOf, type Patch } from "@demur/scope";
import type { HeadFile } from "../change/head-files.js";

/** The functions whose signature a patch alters or removes. Their callers may break without being in the diff. */
export function alteredSignatures({ path, oldPath, before, hunks }: Patch, file: HeadFile | undefined): string[] {
  if (!before || hunks.length === 0) return [];
  const lines = file?.lines ?? [];
  const oldLines = undo(hunks, lines);
  const kept = new Set(file?.definitions.map((definition) => signatureOf(definition, lines)));
  const altered = outline(oldPath ?? path, oldLines.join("\n")).filter(
    (definition) => definition.kind !== "module" && !kept.has(signatureOf(definition, oldLines)),
  );
  const remaining = new Set(file?.definitions.map(({ name }) => name));
  // A constant's "signature" is its value, and changing a value breaks no caller. Removing it does.
  return [...new Set(altered.filter(({ kind, name }) => kind !== "value" || !remaining.has(name)).map(callableName))];
}

/** Callers of a constructor spell its type's name. */
function callableName({ name, parents }: Definition): string {
  return ["constructor", "__init__", "__construct", "initialize", "init"].includes(name)
    ? (parents.at(-1) ?? name)
    : name;
}

function signatureOf({ parents, line, signatureEnd }: Definition, lines: readonly string[]): string {
  return [...parents, ...lines.slice(line - 1, signatureEnd)].join("").replace(/\s+/g, "");
}

function undo(hunks: Patch["hunks"], lines: readonly string[]): string[] {
  const stretches: string[][] = [];
  let next = 0;
  for (const { newStart, removed, added } of editsOf(hunks)) {
    stretches.push(lines.slice(next, newStart - 1), removed);
    next = newStart - 1 + added.length;
  }
  return [...stretches, lines.slice(next)].flat();
}
