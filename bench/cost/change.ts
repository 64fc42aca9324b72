import { execFileSync } from "node:child_process";
import { resolve } from "node:path";

/** A real change, between two commits of a repository on disk. */
export interface CostedChange {
  directory: string;
  from: string;
  to: string;
  /** As `git diff` prints it, with three lines of context. */
  diff: string;
  paths: string[];
}

export function readChange(repository: string, range: string): CostedChange {
  const directory = resolve(repository);
  const git = (...args: string[]): string =>
    execFileSync("git", args, { cwd: directory, encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY });
  const [base = "", head = "HEAD"] = range.split(/\.{2,3}/);
  const to = git("rev-parse", head || "HEAD").trim();
  const from = git("merge-base", base, to).trim();
  const diff = git("diff", "--no-ext-diff", "--no-color", "--unified=3", from, to);
  const paths = git("diff", "--name-only", "-z", from, to).split("\0").filter(Boolean);
  return { directory, from, to, diff, paths };
}

/** What the added lines call, the most frequent first. */
export function calledNames({ diff }: CostedChange): string[] {
  const counts = new Map<string, number>();
  for (const line of diff.split("\n").filter((text) => text.startsWith("+"))) {
    for (const [name] of line.matchAll(/\b[A-Za-z_]\w{3,}(?=\()/g)) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a).map(([name]) => name);
}

/** The share of the added lines that `prompts` holds. A reviewer that leaves files out sends less for that reason. */
export function shareShown({ diff }: CostedChange, prompts: string): number {
  // Short lines, such as a closing brace, would be found in any prompt.
  const added = diff
    .split("\n")
    .filter((line) => /^\+(?!\+\+ )/.test(line))
    .map((line) => line.slice(1).trim())
    .filter((line) => line.length >= 20);
  return added.filter((line) => prompts.includes(line)).length / added.length;
}
