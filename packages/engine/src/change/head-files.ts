import { SourceText } from "@demur/fingerprint";
import type { Repository } from "../ports.js";
import type { EnvVeil } from "../secrets/env-veil.js";
import { formerReadings } from "./former-readings.js";

export type LoadedFiles = Pick<HeadFiles, "get">;

/** Reads files in batches, so that the code that decides can look them up without waiting. */
export class HeadFiles {
  readonly #files = new Map<string, SourceText | undefined>();

  constructor(
    private readonly repository: Repository,
    readonly head: string,
    private readonly veil?: EnvVeil,
  ) {}

  async load(paths: Iterable<string>): Promise<void> {
    const wanted = [...new Set(paths)].filter((path) => !this.#files.has(path));
    if (wanted.length === 0) return;
    const texts = await this.repository.read(this.head, wanted);
    const former = await formerReadings(texts, () => this.repository.tree?.(this.head), this.veil);
    for (const path of wanted) {
      const text = texts.get(path);
      this.#files.set(path, text === undefined ? undefined : new SourceText(path, text, former.get(path)));
    }
  }

  /** Undefined unless `path` was loaded and is a text file. */
  get(path: string): SourceText | undefined {
    return this.#files.get(path);
  }
}
