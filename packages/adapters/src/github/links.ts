import type { Links } from "@demur/engine";

export function linksTo(repositoryUrl: string, head: string): Links {
  return {
    lines: (path, start, end) =>
      `${repositoryUrl}/blob/${head}/${encodePath(path)}#L${start}${end > start ? `-L${end}` : ""}`,
    commit: (sha) => `${repositoryUrl}/commit/${sha}`,
  };
}

/** Stricter than `encodeURIComponent`, whose parentheses would end a Markdown link. */
function encodePath(path: string): string {
  return path.replace(/[^\w./-]+/g, (run) => Buffer.from(run).toString("hex").toUpperCase().replace(/../g, "%$&"));
}
