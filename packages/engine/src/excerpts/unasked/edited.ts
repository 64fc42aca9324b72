import { createHash } from "node:crypto";
import { type SourceText, squash } from "@demur/fingerprint";
import { type Definition, enclosingFinder, outline, qualifiedName } from "@demur/outline";
import { editsOf, type Patch } from "@demur/scope";
import { undo } from "../../change/diff.js";
import type { Row } from "../rows.js";

/** A definition that was there before the change, by the name that its users call it. */
export interface Edited {
  word: string;
  qualifier?: string;
  /** Its signature changed, or it is gone. */
  isAltered: boolean;
  /** No other file can use it. */
  isPrivate: boolean;
}

const CONSTRUCTORS = ["constructor", "__init__", "__construct", "initialize", "init"];

/** The definitions that a patch alters or removes, and those that these rows edit. Their users may break unseen. */
export function editedDefinitions(patch: Patch, rows: readonly Row[], file: SourceText | undefined): Edited[] {
  const { path, oldPath, before, hunks } = patch;
  if (!before || hunks.length === 0) return [];
  const lines = file?.lines ?? [];
  const oldLines = undo(editsOf(hunks), lines);
  const old = withoutLocals(outline(oldPath ?? path, oldLines.join("\n")));
  const current = withoutLocals(file?.definitions ?? []);

  const [signatureNow, signatureThen] = [signatureFinder(lines), signatureFinder(oldLines)];
  const signatures = new Set(current.map(signatureNow));
  const names = new Set(current.map(({ name }) => name));
  const definitionAt = enclosingFinder(current.filter(({ kind }) => kind === "function" || kind === "value"));
  const touched = new Set(
    rows.flatMap(({ sign, line }) => (sign !== " " && definitionAt(line)) || []).map(qualifiedName),
  );

  return old.flatMap((definition): Edited[] => {
    const { kind, name, parents, line } = definition;
    // A constant's "signature" is its value, and changing a value breaks no caller. Removing it does.
    const isAltered = kind === "value" ? !names.has(name) : !signatures.has(signatureThen(definition));
    if (kind === "module" || !(isAltered || touched.has(qualifiedName(definition)))) return [];
    const isPrivate = path.endsWith(".c") && /^static\b/.test(oldLines[line - 1] ?? "");
    // Callers of a constructor spell its type's name.
    const word = CONSTRUCTORS.includes(name) ? (parents.at(-1) ?? name) : name;
    const called = word === name ? { word, qualifier: parents.at(-1) } : { word };
    return [{ ...called, isAltered, isPrivate }];
  });
}

function withoutLocals(definitions: readonly Definition[]): Definition[] {
  const functions = new Set(definitions.filter(({ kind }) => kind === "function").map(qualifiedName));
  const isLocal = ({ parents }: Definition): boolean =>
    parents.some((_, index) => functions.has(parents.slice(0, index + 1).join(".")));
  return definitions.filter((definition) => !isLocal(definition));
}

/** One long line can hold thousands of definitions, so it is read once, and stands in their signatures as a hash. */
function signatureFinder(lines: readonly string[]): (definition: Definition) => string {
  const hashes = new Map<string, string>();
  return ({ parents, line, signatureEnd }) => {
    const range = `${line}-${signatureEnd}`;
    if (!hashes.has(range)) {
      const text = squash(lines.slice(line - 1, signatureEnd).join(""));
      hashes.set(range, createHash("sha256").update(text).digest("base64"));
    }
    return squash(parents.join("")) + hashes.get(range);
  };
}
