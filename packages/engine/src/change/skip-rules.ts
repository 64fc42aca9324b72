import { foldersOf, generatedMatcher, type PathMatcher, type SkipReason, skipByPath } from "@demur/scope";
import type { Repository } from "../ports.js";

export type SkipRule = (path: string) => SkipReason | undefined;

/** Which of `paths` are skipped by name, given the attributes at `base`. The head's attributes are never read. */
export async function readSkipRule(
  repository: Repository,
  base: string,
  paths: readonly string[],
  isIgnored: PathMatcher,
): Promise<SkipRule> {
  const attributeFiles = [...new Set(paths.flatMap(foldersOf))].map((folder) => `${folder}.gitattributes`);
  const isGenerated = generatedMatcher(paths.length > 0 ? await repository.read(base, attributeFiles) : new Map());
  return (path) => skipByPath(path, { isIgnored, isGenerated });
}
