import { dirname } from "node:path/posix";
import type { FileChange } from "@demur/scope";
import { pathLabel } from "../excerpts/notation.js";

type Paths = Pick<ReadonlySet<string>, "has">;

/** The files of a pull request, for telling a pass of those that it is not shown. */
export class OtherFiles {
  readonly #lines = new Map<string, string>();
  readonly #byFolder = new Map<string, string[]>();

  constructor(changes: readonly FileChange[], readable: Paths, inScope: Paths) {
    for (const { path, oldPath, before, after } of changes) {
      const remarks = [
        !before && "new",
        !after && "deleted",
        oldPath !== undefined && `was ${pathLabel(oldPath)}`,
        !inScope.has(path) && (readable.has(path) ? "reviewed earlier" : "skipped"),
      ].filter(Boolean);
      this.#lines.set(path, `${pathLabel(path)}${remarks.length > 0 ? ` (${remarks.join("; ")})` : ""}`);
      const neighbours = this.#byFolder.get(dirname(path));
      if (neighbours) neighbours.push(path);
      else this.#byFolder.set(dirname(path), [path]);
    }
  }

  /** A line for each other file, as far as `maxBytes` goes. Those in the same folders come first. */
  besides(shown: readonly string[], maxBytes: number): { lines: string[]; unlisted: number } {
    const known = new Set(shown.filter((path) => this.#lines.has(path)));
    const lines: string[] = [];
    let left = maxBytes;
    for (const path of this.#nearestFirst(shown)) {
      if (known.has(path)) continue;
      const line = this.#lines.get(path) ?? "";
      left -= Buffer.byteLength(line) + 1;
      if (left < 0) break;
      known.add(path);
      lines.push(line);
    }
    return { lines, unlisted: this.#lines.size - known.size };
  }

  *#nearestFirst(shown: readonly string[]): Generator<string> {
    for (const folder of new Set(shown.map((path) => dirname(path)))) yield* this.#byFolder.get(folder) ?? [];
    yield* this.#lines.keys();
  }
}
