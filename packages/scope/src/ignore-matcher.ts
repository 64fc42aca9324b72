import ignore from "ignore";

export type PathMatcher = (path: string) => boolean;

/** Matches paths from the repository's root against patterns in gitignore syntax, respecting letter case. */
export function pathMatcher(patterns: readonly string[]): PathMatcher {
  if (patterns.length === 0) return () => false;
  // Git allows names such as "...", which the library would otherwise throw on as not being relative.
  const rules = ignore({ ignoreCase: false, allowRelativePaths: true }).add(patterns);
  return (path) => path !== "" && rules.ignores(path);
}
