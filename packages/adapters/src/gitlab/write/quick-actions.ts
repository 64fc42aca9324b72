/** A code block as the reports write one: after an empty line, and closed by the same run of backticks. */
const BLOCK_OR_SLASH = /(?<=^|\n\n)(`{3,})[^`\n]*(?:\n[^\n]*)*?\n\1(?![^\n])|(?<![^\n])\//g;

/**
 * GitLab runs a line that starts with a slash as a command, with the token's rights, whenever a note is posted or
 * edited. This gives a text that renders the same and runs none.
 */
export function withoutQuickActions(markdown: string): string {
  // GitLab drops carriage returns before it looks, so one could hide a slash from us.
  return markdown.replaceAll("\r", "").replace(BLOCK_OR_SLASH, (match, fence?: string) => {
    if (fence === undefined) return "\\/";
    // Older versions end a block at three backticks, however it began. Markdown takes a fence's indentation off its lines.
    return fence.length > 3 ? match.replace(/(?<![^\n])/g, " ") : match;
  });
}
