import { enclosing, outline } from "@demur/outline";

/** Outlines a file once, to name the symbol around any of its lines: "Cart.total", or "" at the top level. */
export function symbolFinder(path: string, text: string): (line: number) => string {
  const definitions = outline(path, text);
  return (line) => {
    const definition = enclosing(definitions, line);
    return definition ? [...definition.parents, definition.name].join(".") : "";
  };
}
