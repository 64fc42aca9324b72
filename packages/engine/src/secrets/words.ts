/** A word in any of the usual cases. It has a vowel early on, which most runs of random letters lack. */
const WORD = /[A-Z]?[^\Waeiouy\dA-Z_]{0,3}[aeiouy][a-z]*|[A-Z]+(?![a-z])/g;
const SHORT_WORD = /^(?:[Aa][nst]|[Bb][ey]|[Ii][dfns]|[Oo][fnr]|[NTnt]o)$/;

/**
 * Whether a string is mostly words, as names are and generated secrets are not. Masking such a string wherever it
 * occurs would let an author hide code from the model, by passing its names off as a secret somewhere else.
 */
export function readsAsWords(value: string): boolean {
  const words = (value.match(WORD) ?? []).filter(
    (word) => word.length >= (/[a-z]/.test(word) ? 3 : 4) || SHORT_WORD.test(word),
  );
  return words.join("").length > value.replace(/[^A-Za-z\d]/g, "").length * 0.7;
}

/** The stretches of a secret that are too long and too random to be code, and so can be masked anywhere. */
export function randomRunsOf(secret: string): string[] {
  const runs = secret.match(/[^.=]+(?:=+$)?/g) ?? [];
  return runs.filter((run) => run.length >= (run.endsWith("=") ? 8 : 16) && !readsAsWords(run));
}
