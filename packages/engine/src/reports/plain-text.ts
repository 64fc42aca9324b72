// Joiners between two non-ASCII characters belong to an emoji or a script, so they are left alone.
const INVISIBLE = /(?!\t|(?<=\P{ASCII})[\u200c\u200d](?=\P{ASCII}))[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** Spells out what would act on a terminal or reorder a line: controls, bidirectional marks and their kin. */
export function reveal(untrusted: string): string {
  return untrusted.replace(INVISIBLE, (character) => {
    const code = character.codePointAt(0) ?? 0;
    return `<U+${code.toString(16).toUpperCase().padStart(4, "0")}>`;
  });
}

/** CI runners obey `::name::` at the start of a line, and `##[name]` or `##vso[name]` anywhere in one. */
export function disarm(line: string): string {
  return line.replace(/^(\s*):(?=:)/, "$1\\:").replace(/##(?=[a-z]{0,8}\[)/g, "## ");
}

/** Untrusted text as one line that is safe to print on a terminal or in a CI log. */
export function plainText(untrusted: string): string {
  return disarm(reveal(untrusted.replace(/[ \t\r\n\u2028\u2029]+/g, " ").trim()));
}
