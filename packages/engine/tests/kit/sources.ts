// Code for tests to push. The scripted model reports the lines that `bug` makes.

export function filler(prefix: string, lines: number): string {
  return Array.from({ length: lines }, (_, line) => `const ${prefix}${line} = ${line};\n`).join("");
}

/** The sign is code, not a comment, so that taking it out is an edit. */
export function bug(name: string, severity = "blocker"): string {
  return `  spend(amount, "BUG:${severity}:${name}");\n`;
}

/** Four lines, with the flaw on the third. */
export function buggy(name: string, severity?: string): string {
  return `function ${name}(amount) {\n  log("${name}");\n${bug(name, severity)}}\n`;
}

/** Mends the first flaw in a text. */
export function mend(text: string): string {
  return text.replace(/spend\(amount, "BUG.*/, "spend(checked(amount));");
}
