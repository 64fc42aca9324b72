import { DEFAULT_LANGUAGE } from "../settings/schema.js";

/** What any pass is told about the setting `language`. Prompts are in English, so a model needs no telling to write it. */
export function languageRemark(language: string): string | undefined {
  if (language.toLowerCase() === DEFAULT_LANGUAGE.toLowerCase()) return undefined;
  return `Write all prose that people will read in this language: ${language}. Leave quotes, code, names, paths, ids, \
JSON keys and enum values untranslated. What was said earlier in another language counts as said.`;
}
