/** Up to this many words are looked for one by one. For more, it is quicker to take the text apart once. */
const MAX_SEPARATE_WORDS = 24;

/** Tells which of the words a file may hold as whole words, without decoding it. It can err only by including one. */
export function wordFinder(words: readonly string[]): (bytes: Buffer) => string[] {
  const separate: { word: string; needle: Buffer }[] = [];
  const plain = new Set<string>();
  for (const word of words) {
    if (words.length > MAX_SEPARATE_WORDS && /^\w+$/.test(word)) plain.add(word);
    else separate.push({ word, needle: Buffer.from(word) });
  }
  return (bytes) => {
    const found = new Set(separate.filter(({ needle }) => bytes.includes(needle)).map(({ word }) => word));
    if (plain.size === 0) return [...found];
    const text = bytes.toString("latin1");
    const token = /\w+/g;
    for (let match = token.exec(text); match; match = token.exec(text)) if (plain.has(match[0])) found.add(match[0]);
    return [...found];
  };
}
