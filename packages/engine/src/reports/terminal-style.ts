import { eastAsianWidth } from "get-east-asian-width";
import picocolors from "picocolors";
import { disarm } from "./plain-text.js";

export type Tint = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "cyan";
export type Paint = (text: string, ...tints: Tint[]) => string;

export function painter(color: boolean): Paint {
  const colors = picocolors.createColors(color);
  return (text, ...tints) => text && tints.reduce((painted, tint) => colors[tint](painted), text);
}

/**
 * Breaks one line at its spaces, and between the clauses of scripts that have none. A word is never split, so paths and
 * addresses can still be copied.
 */
export function wrap(line: string, width: number): string[] {
  const lines: string[] = [];
  let current = "";
  let used = 0;
  for (const word of line.split(/(?<=[ 、。，；])/)) {
    if (current && used + columnsOf(word.trimEnd()) > width) {
      lines.push(current.trimEnd());
      [current, used] = ["", 0];
    }
    current += word;
    used += columnsOf(word);
  }
  // A break can bring a runner's command to the start of a line.
  return [...lines, current].filter(Boolean).map(disarm);
}

function columnsOf(text: string): number {
  return [...text.replace(/\p{Mn}/gu, "")].reduce((sum, each) => sum + eastAsianWidth(each.codePointAt(0) ?? 0), 0);
}
