/**
 * Takes the quick actions out of a note as the least careful versions of GitLab do: from every line that is not
 * between two lines of backticks. Every word counts as a command, since each release adds some.
 */
export function takeQuickActions(text: string): { body: string; actions: string[] } {
  const kept: string[] = [];
  const actions: string[] = [];
  let fence: string | undefined;
  for (const line of text.replaceAll("\r", "").split("\n")) {
    (!fence && /^\/\w/.test(line) ? actions : kept).push(line);
    if (!fence) fence = /^(`{3,})[^`]*$/.exec(line)?.[1];
    else if (line.startsWith(fence) && /^`+ *$/.test(line)) fence = undefined;
  }
  return { body: kept.join("\n").trimEnd(), actions };
}
