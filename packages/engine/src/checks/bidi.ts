import { isBundled, isDataPath, skipByPath } from "@demur/scope";
import type { CheckedFile, CheckMatch } from "./check.js";
import { lineCounter } from "./line-counter.js";

/** Embeddings, overrides and isolates. The marks U+200E, U+200F and U+061C reorder no letters, so are left alone. */
const CONTROL = /[\u202A-\u202E\u2066-\u2069]/g;
const OVERRIDE = /[\u202D\u202E]/g;

/** Translations, like text in tables, need embeddings and isolates around names and numbers. */
const TRANSLATIONS =
  /\.(?:po|xlf|xliff|ftl|arb|strings|resx)$|(?:^|\/)(?:locales?|i18n|l10n|translations|values-\w+)\/.{0,200}\.(?:json|ya?ml|xml|properties)$/i;

export function checkBidi({ patch: { path }, text }: CheckedFile): CheckMatch[] {
  const lineAt = lineCounter(text);
  const matches: CheckMatch[] = [];
  // A bundle holds its libraries' translations.
  const holdsText = TRANSLATIONS.test(path) || isDataPath(path) || isBundled(skipByPath(path));
  for (const { 0: control, index } of text.matchAll(holdsText ? OVERRIDE : CONTROL)) {
    const line = lineAt(index);
    if (matches.at(-1)?.start === line) continue;
    const code = control.charCodeAt(0).toString(16).toUpperCase();
    matches.push({
      check: "bidi",
      path,
      start: line,
      end: line,
      severity: "warning",
      message: `A bidirectional control character (U+${code}) reorders how this line is shown`,
      harm: "People may read one thing here while the compiler reads another. Remove it, or write it as an escape.",
    });
  }
  return matches;
}
