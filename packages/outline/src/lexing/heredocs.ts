import type { Span } from "./form.js";

export interface Heredocs {
  /** Notes a heredoc whose body begins on the next line and runs to `label`. One that never ends is a shift operator. */
  announce(at: number, label: string): void;
  /** The next announced body, with its closing label, if it begins no later than `offset`. */
  takeBefore(offset: number): Span | undefined;
}

/** Heredocs need a queue: code goes on after the opener, and may open more of them before the first body begins. */
export function heredocFinder(text: string): Heredocs {
  const bodies: Span[] = [];
  let taken = 0;
  let labels: Map<string, number[]> | undefined;
  // The line break after which the next body would begin.
  let lineEnd = -1;
  return {
    announce(at, label) {
      labels ??= indexLabels(text);
      if (lineEnd < at) lineEnd = endOfLine(text, at);
      const ends = labels.get(label) ?? [];
      let end = ends.pop();
      while (end !== undefined && end <= lineEnd) end = ends.pop();
      if (end === undefined) return;
      bodies.push({ start: lineEnd + 1, end });
      lineEnd = endOfLine(text, end);
    },
    takeBefore(offset) {
      const body = bodies[taken];
      if (!body || body.start > offset) return undefined;
      taken++;
      return body;
    },
  };
}

function endOfLine(text: string, at: number): number {
  const end = text.indexOf("\n", at);
  return end < 0 ? text.length : end;
}

/** For each word that stands alone on a line, where it ends each time, last first. PHP lets punctuation follow it. */
function indexLabels(text: string): Map<string, number[]> {
  const labels = new Map<string, number[]>();
  for (const { 0: line, 1: word = "", index } of text.matchAll(/^[ \t]*(\w+)(?=[;,)\]]|$)/gm)) {
    const ends = labels.get(word) ?? [];
    ends.push(index + line.length);
    labels.set(word, ends);
  }
  for (const ends of labels.values()) ends.reverse();
  return labels;
}
