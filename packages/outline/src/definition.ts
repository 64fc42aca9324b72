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

/** Such as "Cart.total". */
export function qualifiedName({ parents, name }: Definition): string {
  return [...parents, name].join(".");
}
