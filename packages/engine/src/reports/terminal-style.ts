import { disarm } from "./plain-text.js";

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, cyan: 36 };

export type Tint = keyof typeof CODES;
export type Paint = (text: string, ...tints: Tint[]) => string;

export function painter(color: boolean): Paint {
  return (text, ...tints) =>
    color && text && tints.length > 0 ? `\u001b[${tints.map((tint) => CODES[tint]).join(";")}m${text}\u001b[0m` : text;
}

/** Breaks one line at its spaces. A word is never split, so paths and addresses can still be copied. */
export function wrap(line: string, width: number): string[] {
  const lines: string[] = [];
  let current = "";
  for (const word of line.split(" ")) {
    if (current && current.length + word.length >= width) {
      lines.push(current);
      current = "";
    }
    current = current ? `${current} ${word}` : word;
  }
  // A break can bring a runner's command to the start of a line.
  return [...lines, current].filter(Boolean).map(disarm);
}
