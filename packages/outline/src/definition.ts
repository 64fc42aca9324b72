/** A named stretch of a file. Lines count from 1, and only "\n" ends one. */
export interface Definition {
  name: string;
  /** The names around it, and its receiver or qualifier, outermost first. */
  parents: string[];
  kind: "function" | "type" | "module" | "value";
  /** It is a prototype or signature, and the body is elsewhere. */
  declaration: boolean;
  /** The line of the name itself. */
  line: number;
  /** The first line, counting its doc comment and decorators. */
  start: number;
  /** The last line before the body begins. */
  signatureEnd: number;
  end: number;
}

/** Definitions with more parents are left out: each lists all of its parents, which would take quadratic room. */
export const MAX_PARENTS = 32;

/** What a finder has read of a definition. The lines that it leaves out are `line`. */
export interface Head extends Partial<Omit<Definition, "parents">> {
  name: string;
  kind: Definition["kind"];
  line: number;
  /** A receiver, or what precedes `::` or `.` in the name. */
  qualifier?: readonly string[];
}

/** `outer` holds the names around it. Undefined if it has too many parents. */
export function define(head: Head, outer: readonly string[]): Definition | undefined {
  const { name, kind, line, qualifier = [], declaration = false, start = line, signatureEnd = line, end = line } = head;
  if (outer.length + qualifier.length > MAX_PARENTS) return undefined;
  return { name, parents: [...outer, ...qualifier], kind, declaration, line, start, signatureEnd, end };
}

export function namesOf({ parents, name }: Definition): string[] {
  return [...parents, name];
}

/** Such as "Cart.total". */
export function qualifiedName(definition: Definition): string {
  return namesOf(definition).join(".");
}
