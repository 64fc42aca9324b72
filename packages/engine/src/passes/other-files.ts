import { dirname } from "node:path/posix";
import type { FileChange } from "@demur/scope";
import { pathLabel } from "../excerpts/notation.js";
import { untrusted } from "../excerpts/prompt-blocks.js";
import { grouped } from "../grouped.js";

type Paths = Pick<ReadonlySet<string>, "has">;

const RULE = "The pull request also changes these files, which you are not shown. Do not report their part as missing:";

/** Tells a pass of the files that it is not shown, as far as its room goes. Those in the same folders come first. */
export function otherFilesLister(
  changes: readonly FileChange[],
  readable: Paths,
  inScope: Paths,
): (shown: readonly string[], room: { otherFiles: number }) => string | undefined {
  const lineOf = ({ path, oldPath, before, after }: FileChange): string =>
    pathLabel(path, [
      !before && "new",
      !after && "deleted",
      oldPath !== undefined && `was ${pathLabel(oldPath)}`,
      !inScope.has(path) && (readable.has(path) ? "reviewed earlier" : "skipped"),
    ]);
  const all = new Map(changes.map((change) => [change.path, lineOf(change)]));
  const byFolder = grouped([...all], ([path]) => dirname(path));
  function* nearestFirst(shown: readonly string[]): Generator<[string, string]> {
    for (const folder of new Set(shown.map((path) => dirname(path)))) yield* byFolder.get(folder) ?? [];
    yield* all;
  }

  return (shown, { otherFiles: left }) => {
    const known = new Set(shown.filter((path) => all.has(path)));
    const lines: string[] = [];
    for (const [path, line] of nearestFirst(shown)) {
      if (known.has(path)) continue;
      left -= Buffer.byteLength(line) + 1;
      if (left < 0) break;
      known.add(path);
      lines.push(line);
    }
    if (known.size < all.size) lines.push(`and ${all.size - known.size} more`);
    return lines.length > 0 ? `${RULE}\n${untrusted("files", lines.join("\n"))}` : undefined;
  };
}
