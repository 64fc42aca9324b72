import { looksDefined, looksOpened, looksUsed } from "./line-shapes.js";
import { qualifierRanker } from "./ranking.js";
import type { SourceFile } from "./source-file.js";

/** What a file's lines suggest about a name without an outline, which costs many times as much. */
export interface Glance {
  mentions: number;
  /** Mentions that are plainly uses. */
  used: number;
  /** Mentions that look like a definition or declaration. */
  likely: number;
  /** Those of them that seem to open a body. */
  bodies: number;
  /** The file seems to define the name for the type or module that qualifies it. */
  withOwner: boolean;
}

export function glance(file: SourceFile, word: string, qualifiers: readonly string[]): Glance {
  const owner = qualifiers.at(-1);
  const seen = { mentions: 0, used: 0, likely: 0, bodies: 0, withOwner: false };
  for (const occurrence of file.occurrences(word)) {
    seen.mentions++;
    if (looksDefined(occurrence)) {
      seen.likely++;
      if (!/;$|^\s*=.*,$/.test(occurrence.after)) seen.bodies++;
      seen.withOwner ||= owner !== undefined && occurrence.before.includes(owner);
    } else if (looksUsed(occurrence)) seen.used++;
  }
  if (owner === undefined || seen.used === seen.mentions) return seen;

  seen.withOwner ||= seen.likely > 0 && (qualifierRanker(file, qualifiers)([]) ?? 0) > 0;
  // A variable is often named after its type.
  for (const name of new Set([owner, owner.replace(/^\$?(.)/, (_, first: string) => first.toUpperCase())])) {
    for (const occurrence of file.occurrences(name)) seen.withOwner ||= looksOpened(occurrence);
  }
  return seen;
}
