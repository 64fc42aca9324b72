import { foldersOf, generatedMatcher, type PathMatcher, type SkipReason, skipByPath } from "@demur/scope";
import type { Repository } from "../ports.js";

export type SkipRule = (path: string) => SkipReason | undefined;

const ATTRIBUTES = ".gitattributes";

/**
 * Which paths are skipped by name, given the attributes at `base`. The head's attributes are never read. The rule holds
 * for any path, as a name that a file had between two pushes, unless the host lists no files: then only for `paths`.
 */
export async function readSkipRule(
  repository: Repository,
  base: string,
  paths: readonly string[],
  isIgnored: PathMatcher,
): Promise<SkipRule> {
  const listed = await repository.tree?.(base).list();
  const attributeFiles =
    listed?.filter((path) => path === ATTRIBUTES || path.endsWith(`/${ATTRIBUTES}`)) ??
    [...new Set(paths.flatMap(foldersOf))].map((folder) => folder + ATTRIBUTES);
  const isGenerated = generatedMatcher(await repository.read(base, attributeFiles));
  return (path) => skipByPath(path, { isIgnored, isGenerated });
}
