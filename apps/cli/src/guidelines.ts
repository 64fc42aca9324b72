import type { LocalRepository } from "@demur/adapters/git";
import { directoryTree } from "@demur/retrieval";

/**
 * Reads guideline files as they are on disk. `CLAUDE.md` is often a link to `AGENTS.md`, so links are followed, but
 * only to files that belong to the repository: never out of it, into `.git`, or to an ignored or private file.
 */
export async function readGuidelines(
  repository: LocalRepository,
  paths: readonly string[],
  privatePaths: readonly string[],
): Promise<Map<string, string>> {
  const disk = directoryTree(repository.root);
  const texts = new Map<string, string>();
  let listed: Set<string> | undefined;
  for (const path of paths) {
    const target = await disk.realPath?.(path);
    if (target === undefined || privatePaths.includes(target)) continue;
    if (target !== path) {
      listed ??= new Set(await repository.workingTree().list());
      if (!listed.has(target)) continue;
    }
    for await (const { bytes } of disk.read([target])) if (bytes) texts.set(path, new TextDecoder().decode(bytes));
  }
  return texts;
}
