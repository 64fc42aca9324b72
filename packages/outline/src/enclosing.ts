import type { Definition } from "./definition.js";

/** Up to this many are searched one by one. An index for each of thousands of small files would outweigh their text. */
const FEW = 32;

/** The innermost definition that spans a line. Of several that span the very same lines, the first. */
export function enclosing(definitions: readonly Definition[], line: number): Definition | undefined {
  let innermost: Definition | undefined;
  for (const definition of definitions) {
    if (line < definition.start || line > definition.end) continue;
    if (!innermost || definition.end - definition.start < innermost.end - innermost.start) innermost = definition;
  }
  return innermost;
}

/** Answers as `enclosing` does, for any number of lines, at the price of one pass over them all. */
export function enclosingFinder(definitions: readonly Definition[]): (line: number) => Definition | undefined {
  if (definitions.length <= FEW) return (line) => enclosing(definitions, line);
  const lastLine = definitions.reduce((last, { end }) => Math.max(last, end), 0);
  const owners = new Array<Definition | undefined>(lastLine + 1);
  // For a line that has an owner, a later line to try instead. Otherwise 0.
  const onward = new Int32Array(lastLine + 2);
  const nextFree = (from: number): number => {
    let line = from;
    for (let next = onward[line]; next; next = onward[line]) {
      // Each jump is made longer for the next search, so that no stretch is crossed line by line again and again.
      onward[line] = onward[next] || next;
      line = onward[line] ?? next;
    }
    return line;
  };
  for (const definition of definitions.toSorted((a, b) => a.end - a.start - (b.end - b.start))) {
    for (let line = nextFree(definition.start); line <= definition.end; line = nextFree(line)) {
      owners[line] = definition;
      onward[line] = line + 1;
    }
  }
  return (line) => owners[line];
}
