const FENCES: readonly (readonly [path: RegExp, fence: RegExp])[] = [
  [/\.(?:md|mdx|markdown)$/i, /^[ \t]{0,8}(`{3,40}|~{3,40})([^`]*)$/],
  [/\.(?:adoc|asciidoc)$/i, /^(-{4,80}|\.{4,80}|`{3,40})(\w*)$/],
];

/** For each line inside a fenced block of a document, the line of its opening fence. Empty for other files. */
export function exampleBlocks(path: string, lines: readonly string[]): Map<number, number> {
  const blocks = new Map<number, number>();
  const pattern = FENCES.find(([extension]) => extension.test(path))?.[1];
  if (!pattern) return blocks;

  let open: { fence: string; line: number } | undefined;
  for (const [index, text] of lines.entries()) {
    const [, fence, info = ""] = pattern.exec(text) ?? [];
    if (!fence) continue;
    if (!open) {
      open = { fence, line: index + 1 };
    } else if (fence.startsWith(open.fence) && info.trim() === "") {
      for (let line = open.line + 1; line <= index; line++) blocks.set(line, open.line);
      open = undefined;
    }
  }
  return blocks;
}
