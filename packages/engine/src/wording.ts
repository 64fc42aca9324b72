export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** On one line, and at most `length` characters long. */
export function shortened(text: string, length: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return (line.length <= length ? line : `${line.slice(0, length - 1)}…`).toWellFormed();
}
