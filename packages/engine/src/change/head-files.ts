import { lineFinder, symbolFinder } from "@demur/fingerprint";
import { type Definition, outline } from "@demur/outline";
import { type LineRange, linesOf } from "@demur/scope";
import type { Repository } from "../ports.js";
import { formerReadings } from "./former-readings.js";

/** A text file at the reviewed head. Whatever is derived from it is worked out once, when first needed. */
export class HeadFile {
  #lines?: string[];
  #definitions?: Definition[];
  #symbolAt?: (line: number) => string;
  #finders?: ((hash: string) => LineRange[])[];

  constructor(
    readonly path: string,
    readonly text: string,
    private readonly formerTexts: () => string[] = (): string[] => [],
  ) {}

  get lines(): string[] {
    this.#lines ??= linesOf(this.text);
    return this.#lines;
  }

  get definitions(): Definition[] {
    this.#definitions ??= outline(this.path, this.text);
    return this.#definitions;
  }

  symbolAt(line: number): string {
    this.#symbolAt ??= symbolFinder(this.path, this.text, this.definitions);
    return this.#symbolAt(line);
  }

  find(hash: string): LineRange[] {
    this.#finders ??= [this.lines, ...this.formerTexts().map(linesOf)].map(lineFinder);
    return this.#finders.map((find) => find(hash)).find((ranges) => ranges.length > 0) ?? [];
  }

  slice({ start, end }: LineRange): string[] {
    return this.lines.slice(start - 1, end);
  }

  clamp({ start, end }: LineRange): LineRange {
    const within = (line: number): number => Math.max(1, Math.min(line, this.lines.length));
    return { start: within(start), end: within(Math.max(start, end)) };
  }
}

/** Reads files in batches, so that the code that decides can look them up without waiting. */
export class HeadFiles {
  readonly #files = new Map<string, HeadFile | undefined>();

  constructor(
    private readonly repository: Repository,
    readonly head: string,
  ) {}

  async load(paths: Iterable<string>): Promise<void> {
    const wanted = [...new Set(paths)].filter((path) => !this.#files.has(path));
    if (wanted.length === 0) return;
    const texts = await this.repository.read(this.head, wanted);
    const former = await formerReadings(texts, () => this.repository.tree?.(this.head));
    for (const path of wanted) {
      const text = texts.get(path);
      this.#files.set(path, text === undefined ? undefined : new HeadFile(path, text, former.get(path)));
    }
  }

  /** Undefined unless `path` was loaded and is a text file. */
  get(path: string): HeadFile | undefined {
    return this.#files.get(path);
  }
}
