import { distance as editDistance } from "fastest-levenshtein";
import { looksLikeKey } from "./values.js";

export type KeyPath = readonly (string | number)[];

/** Something wrong with the settings, and the key to which it belongs if it is in the file. */
export interface Fault {
  path?: KeyPath;
  message: string;
}

const MAX_SHOWN = 60;

/** Quotes what a person wrote, with invisible characters spelt out. What may be a credential is left out. */
export function quote(value: string): string {
  if (looksLikeKey(value)) return '"…"';
  const shown = JSON.stringify(value.length > MAX_SHOWN ? `${value.slice(0, MAX_SHOWN)}…` : value);
  return shown.replace(/(?! )[\p{C}\p{Z}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** As TOML spells it. Places in lists are left out, since the line number tells which is meant. */
export function keyName(path: KeyPath): string {
  return path
    .filter((part) => typeof part === "string")
    .map((part) => (/^[\w-]{1,60}$/.test(part) && !looksLikeKey(part) ? part : quote(part)))
    .join(".");
}

export function oneOf(choices: readonly string[]): string {
  return choices.length < 2 ? choices.join("") : `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
}

/** The candidate with the fewest edits from `word`, and whether it is near enough to be a slip of the hand. */
export function nearest(word: string, candidates: readonly string[]): { name: string; close: boolean } {
  const typed = letters(word);
  let best = { name: "", distance: Number.POSITIVE_INFINITY };
  for (const name of candidates) {
    const known = letters(name);
    const abbreviates = Math.min(typed.length, known.length) >= 3 && (known.includes(typed) || typed.includes(known));
    const distance = Math.min(editDistance(typed, known), abbreviates ? 1.5 : Number.POSITIVE_INFINITY);
    if (distance < best.distance) best = { name, distance };
  }
  return { name: best.name, close: best.distance <= Math.max(2, typed.length / 3) };
}

function letters(word: string): string {
  return word
    .slice(0, MAX_SHOWN)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, "");
}
