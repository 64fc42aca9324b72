interface Definition {
  name: string;
  parents: string[];
  kind: "function" | "type" | "module" | "value";
  declaration: boolean;
  line: number;
  start: number;
  signatureEnd: number;
  end: number;
}
declare function enclosing(definitions: readonly Definition[], line: number): Definition | undefined;
declare function enclosingFinder(definitions: readonly Definition[]): (line: number) => Definition | undefined;
declare function outline(path: string, text: string): Definition[];
declare function codeOnly(path: string, text: string): string;

export { codeOnly, type Definition, enclosing, enclosingFinder, outline };
