import { type Definition, enclosingFinder, outline, qualifiedName } from "@demur/outline";

/**
 * Names the symbol around any of a file's lines: "Cart.total", or "" at the top level. The file is outlined once, unless
 * the caller has its `definitions` already.
 */
export function symbolFinder(
  path: string,
  text: string,
  definitions: readonly Definition[] = outline(path, text),
): (line: number) => string {
  const definitionAt = enclosingFinder(definitions);
  return (line) => {
    const definition = definitionAt(line);
    return definition ? qualifiedName(definition) : "";
  };
}
