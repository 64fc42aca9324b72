// How far a rule may reach: no further than the folders in which people dismissed findings.

/** A step up, or a character that could not stand between backticks on one line. */
const IRREGULAR = /(?:^|[/{,])\.\.(?:[/},]|$)|[`\\\p{C}\p{Zl}\p{Zp}]/u;

/** What may follow a folder. A model reads the pattern, and would take "/jobs/, src/" or "/jobs/ and more" at its word. */
const ONE_PATTERN = /^[\p{L}\p{M}\p{N}_.*?/[\]()@+$-]*$/u;

/** The widest pattern that a dismissal in this file allows. The root would be everything, so there it is the file. */
export function reachOf(path: string): string {
  return `/${path.slice(0, path.lastIndexOf("/") + 1) || path}`;
}

/** `pattern` anchored at the root, as "jobs/" would match a folder of that name anywhere. Undefined if it goes too far. */
export function confined(pattern: string, paths: readonly string[]): string | undefined {
  // Brackets are common in the names of routes, and a model may or may not escape them.
  const anchored = pattern
    .trim()
    .replace(/\\([[\]() ])/g, "$1")
    .replace(/^(?:\.?\/)?/, "/");
  if (IRREGULAR.test(anchored)) return undefined;
  const reaches = paths.map(reachOf).filter((reach) => !/[*?]/.test(reach));
  if (reaches.includes(`${anchored}/`)) return `${anchored}/`;
  const isWithin = (reach: string): boolean =>
    reach.endsWith("/") && anchored.startsWith(reach) && ONE_PATTERN.test(anchored.slice(reach.length));
  const isCited = !/[*?]/.test(anchored) && paths.includes(anchored.slice(1));
  return isCited || reaches.some(isWithin) ? anchored : undefined;
}
