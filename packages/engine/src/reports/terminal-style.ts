import picocolors from "picocolors";
import { disarm } from "./plain-text.js";

export type Tint = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "cyan";
export type Paint = (text: string, ...tints: Tint[]) => string;

export function painter(color: boolean): Paint {
  const colors = picocolors.createColors(color);
  return (text, ...tints) => text && tints.reduce((painted, tint) => colors[tint](painted), text);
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
