/** Blocks of lines as text to print, with a blank line between those that have any. */
export function paragraphs(blocks: readonly (readonly string[])[]): string {
  return `${blocks.flatMap((lines) => lines.join("\n") || []).join("\n\n")}\n`;
}
