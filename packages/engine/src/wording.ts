export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString("en-US")} ${amount === 1 ? noun : plural}`;
}

/** On one line, and at most `length` characters long. */
export function shortened(text: string, length: number): string {
  return clip(text.replace(/\s+/g, " ").trim(), length).toWellFormed();
}

/** At most `length` UTF-16 units, without splitting a surrogate pair. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}
