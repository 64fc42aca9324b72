// Written in one case, as people write them. In mixed case they turn up in real keys by chance.
const WORDS = ["example", "sample", "dummy", "fake", "placeholder", "redacted", "changeme", "replace", "your", "xxxxx"];
const PLACEHOLDER_WORD = new RegExp(
  WORDS.flatMap((word) => [word, word.toUpperCase(), word.charAt(0).toUpperCase() + word.slice(1)]).join("|"),
);

/** The body of every token in GitHub's documentation. Other vendors spell "example" in theirs. */
const GITHUB_EXAMPLE = "16C7e42F292c6912E7710c838347Ae178B4a";

/** Whether a string that has a credential's shape was made up by a person. */
export function isPlaceholder(value: string): boolean {
  const padded = /(.)\1{7}/.test(value);
  return padded || PLACEHOLDER_WORD.test(value) || value.includes(GITHUB_EXAMPLE) || isMonotonous(value);
}

/** Mostly runs such as "0000", "abcd" and "4321". */
export function isMonotonous(value: string): boolean {
  let steps = 0;
  for (let i = 1; i < value.length; i++) {
    if (Math.abs(value.charCodeAt(i) - value.charCodeAt(i - 1)) <= 1) steps++;
  }
  return steps > value.length * 0.6;
}
