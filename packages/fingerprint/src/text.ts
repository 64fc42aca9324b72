export function squash(text: string): string {
  return text.replace(/\s+/g, "");
}

export function isBlank(lines: readonly string[]): boolean {
  return lines.every((line) => line.trim() === "");
}

/** A line of brackets alone says nothing about which code it belongs to. */
export function hasWord(line: string | undefined): boolean {
  return /[\p{L}\p{N}]/u.test(line ?? "");
}
