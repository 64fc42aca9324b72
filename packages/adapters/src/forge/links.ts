import type { Links } from "@demur/engine";

/**
 * `pagesUrl` is what a repository's pages begin with, and `files` follows it in a file's address. `through` stands between
 * the two numbers of a range of lines.
 */
export function linksTo(pagesUrl: string, head: string, through: "-L" | "-", files = "blob"): Links {
  return {
    lines: (path, start, end) =>
      `${pagesUrl}/${files}/${head}/${encodePath(path)}#L${start}${end > start ? through + end : ""}`,
    commit: (sha) => `${pagesUrl}/commit/${sha}`,
  };
}

/** Stricter than `encodeURIComponent`, whose parentheses would end a Markdown link. */
function encodePath(path: string): string {
  return path.replace(/[^\w./-]+/g, (run) => Buffer.from(run).toString("hex").toUpperCase().replace(/../g, "%$&"));
}
