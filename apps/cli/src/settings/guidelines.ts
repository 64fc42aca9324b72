import { existsSync } from "node:fs";
import { join } from "node:path";
import type { LocalRepository } from "@demur/adapters/git";
import type { FileTree } from "@demur/retrieval";

/** The working copy, with any `wanted` guideline file that git ignores, such as a personal CLAUDE.md. */
export function guidelineTree(repository: LocalRepository, wanted: readonly string[]): FileTree {
  const tree = repository.workingTree();
  const isOnDisk = (path: string): boolean => existsSync(join(repository.root, path));
  return { ...tree, list: async () => [...new Set([...(await tree.list()), ...wanted.filter(isOnDisk)])] };
}
