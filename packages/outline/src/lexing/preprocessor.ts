import type { Definition } from "../definition.js";

const DIRECTIVE =
  /^\s*#\s*((?:if|el|end|include)\w*|define|undef|import|pragma|error|warning|line|region|nullable)\b\s*(\w*)(\()?/;

/** An `#if` whose `#endif` has not been reached. */
interface Conditional {
  /** How many brackets were open at the `#if`. */
  depth: number;
  /** "dead" is `#if 0`, which a later branch replaces; "hidden" lasts to the `#endif`. */
  state: "read" | "dead" | "hidden";
}

/**
 * Takes the directives out of a skeleton and lists the macros that they define. Every branch of a conditional is kept,
 * unless one leaves brackets open: then the others are alternatives to it, and would open them a second time.
 */
export function preprocess(skeleton: string, original: string): { code: string; macros: Definition[] } {
  const macros: Definition[] = [];
  if (!skeleton.includes("#")) return { code: skeleton, macros };
  const lines = skeleton.split("\n");
  // A continuing backslash may be inside a comment, where the skeleton does not show it.
  const written = original.split("\n");
  const conditionals: Conditional[] = [];
  let depth = 0;
  for (let index = 0; index < lines.length; index++) {
    const text = lines[index] ?? "";
    const innermost = conditionals.at(-1);
    const reading = !innermost || innermost.state === "read";
    const match = text.includes("#") ? DIRECTIVE.exec(text) : null;
    if (!match) {
      if (!reading) lines[index] = "";
      else if (innermost) depth += balance(text);
      continue;
    }

    const { 1: directive = "", 2: operand = "", 3: parenthesis } = match;
    const line = index + 1;
    while (index + 1 < lines.length && written[index]?.trimEnd().endsWith("\\")) lines[index++] = "";
    lines[index] = "";
    if (directive === "define" && operand !== "" && innermost?.state !== "dead") {
      const kind = parenthesis ? "function" : "value";
      const place = { line, start: line, signatureEnd: line, end: index + 1 };
      macros.push({ name: operand, parents: [], kind, declaration: false, ...place });
    } else if (directive.startsWith("if")) {
      conditionals.push({ depth, state: !reading ? "hidden" : operand === "0" ? "dead" : "read" });
    } else if (directive.startsWith("el") && innermost) {
      if (innermost.state === "dead") innermost.state = "read";
      else if (depth !== innermost.depth) innermost.state = "hidden";
    } else if (directive === "endif") conditionals.pop();
  }
  return { code: lines.join("\n"), macros };
}

function balance(line: string): number {
  let open = 0;
  for (const bracket of line.match(/[(){}]/g) ?? []) open += bracket === "{" || bracket === "(" ? 1 : -1;
  return open;
}
