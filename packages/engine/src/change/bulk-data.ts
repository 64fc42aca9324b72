import { type FileChange, type FileVersion, isDataPath, MAX_DATA_BYTES } from "@demur/scope";
import type { Repository } from "../ports.js";

/** Tells which versions of files are bulk data. It holds one of them in memory at a time. */
export class BulkData {
  readonly #isBulk = new Map<string, boolean>();

  constructor(private readonly repository: Repository) {}

  /** Looks at both sides of `changes`, which lead from the commit `from` to `to`. */
  async learn(changes: readonly FileChange[], from: string, to: string): Promise<void> {
    const candidates = changes
      .flatMap(({ path, oldPath = path, before, after }) => [
        { revision: from, path: oldPath, version: before },
        { revision: to, path, version: after },
      ])
      .flatMap(({ version, ...place }) =>
        version && version.kind !== "submodule" && isDataPath(place.path) ? [{ ...place, id: version.id }] : [],
      );
    if (candidates.length === 0) return;
    const sizes = await this.repository.sizes?.(candidates.map(({ id }) => id));
    for (const { revision, path, id } of candidates) {
      if (this.#isBulk.has(id) || (sizes?.get(id) ?? Number.POSITIVE_INFINITY) <= MAX_DATA_BYTES) continue;
      const text = (await this.repository.read(revision, [path])).get(path) ?? "";
      // Neither a name nor padding may get a script skipped.
      this.#isBulk.set(id, Buffer.byteLength(text) > MAX_DATA_BYTES && !text.startsWith("#!"));
    }
  }

  /** Whether a change's newest version is bulk data. */
  is({ path, before, after }: FileChange): boolean {
    return this.#holds(path, after ?? before);
  }

  was({ path, oldPath = path, before }: FileChange): boolean {
    return this.#holds(oldPath, before);
  }

  #holds(path: string, version: FileVersion | undefined): boolean {
    return isDataPath(path) && this.#isBulk.get(version?.id ?? "") === true;
  }
}
