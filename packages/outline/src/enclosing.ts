import type { Definition } from "./definition.js";

/** The innermost definition that spans a line. Of several that span the very same lines, the first. */
export function enclosing(definitions: readonly Definition[], line: number): Definition | undefined {
  let innermost: Definition | undefined;
  for (const definition of definitions) {
    if (line < definition.start || line > definition.end) continue;
    if (!innermost || definition.end - definition.start < innermost.end - innermost.start) innermost = definition;
  }
  return innermost;
}
