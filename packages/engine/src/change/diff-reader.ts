import type { FileChange, Patch } from "@demur/scope";
import type { Repository } from "../ports.js";
import { Diff } from "./diff.js";
import { MAX_DIFF_BYTES } from "./patches.js";
import type { Change } from "./read-change.js";
import { namesOf } from "./whole-change.js";

/** Each costs a diff, and a host may have to fetch it. Past this many, a commit counts as gone. */
const MAX_COMMITS = 32;
/** No code is moved into these, and they can be very large. */
const NOT_CODE: readonly unknown[] = ["lock file", "source map", "bulk data"];

/**
 * Reads what happened between earlier commits and the head, each once. Skipped files are included, as moving a defect
 * into one fixes nothing.
 */
export class DiffReader {
  /** The change as it was read for the review, which costs nothing more. Skipped files have no hunks. */
  readonly reviewed: Diff;
  readonly #diffs = new Map<string, Diff | undefined>();
  readonly #made: Map<string, Patch>;
  readonly #ours: Set<string>;
  #whole?: Diff;

  /** `cited` tells the files outside the change that matter: those of findings and fixes, and those that people named. */
  constructor(
    private readonly repository: Repository,
    private readonly change: Change,
    private readonly cited: ReadonlySet<string>,
  ) {
    const { whole, scoped, files } = change;
    this.reviewed = new Diff(whole.patches, files);
    this.#ours = new Set([...cited, ...whole.patches.flatMap(namesOf), ...scoped.readable.keys()]);
    this.#made = new Map([...whole.readable.values(), ...scoped.readable.values()].map((each) => [keyOf(each), each]));
  }

  /** Undefined if the commit is gone. */
  async since(commit: string | undefined): Promise<Diff | undefined> {
    if (commit === undefined) return undefined;
    if (!this.#diffs.has(commit) && this.#diffs.size < MAX_COMMITS) {
      const changes = await this.#changesSince(commit);
      this.#diffs.set(commit, changes && (await this.#diffOf(changes, commit)));
    }
    return this.#diffs.get(commit);
  }

  async sinceMergeBase(): Promise<Diff> {
    this.#whole ??= (await this.#diffOf(this.change.whole.patches)) ?? this.reviewed;
    return this.#whole;
  }

  async #changesSince(commit: string): Promise<FileChange[] | undefined> {
    const { files } = this.change;
    if (commit === files.head) return [];
    if ((await this.repository.ancestry(commit, files.head)) === "unknown") return undefined;
    // What else differs came with a merge from the base, and may be any number of files.
    const changes = await this.repository.compare(commit, files.head, this.#ours);
    const wanted = changes.filter((each) => namesOf(each).some((path) => this.#ours.has(path)));
    // A cited file that was renamed has to be known by its new name in the next diff.
    for (const { path } of wanted) this.#ours.add(path);
    return wanted;
  }

  /** Without `from`, the changes are the whole change's, whose bulk data is known. */
  async #diffOf(changes: readonly FileChange[], from?: string): Promise<Diff | undefined> {
    const { whole, files } = this.change;
    const code = changes.filter(
      (each) => !NOT_CODE.includes(whole.skipRule(each.path)) || namesOf(each).some((path) => this.cited.has(path)),
    );
    const unskipped = new Set(code.filter(({ path }) => !whole.skipRule(path)));
    if (from !== undefined) await whole.bulk.learn([...unskipped], from, files.head);
    // As in the review, a file that is no longer bulk data counts as new, so that its old records reach no recheck.
    const wasBulk = (each: FileChange): boolean => unskipped.has(each) && whole.bulk.was(each) && !whole.bulk.is(each);
    const wanted = code.map((each) => (wasBulk(each) && each.after ? { path: each.path, after: each.after } : each));
    const missing = wanted.filter((each) => !this.#made.has(keyOf(each)));
    const made = missing.length > 0 ? await this.repository.patch(missing, MAX_DIFF_BYTES) : [];
    if (made === "too-large") return undefined;
    for (const patch of made) this.#made.set(keyOf(patch), patch);
    const patches = wanted.flatMap((each) => this.#made.get(keyOf(each)) ?? []);
    await files.load(patches.filter(({ binary }) => !binary).map(({ path }) => path));
    return new Diff(patches, files);
  }
}

function keyOf({ path, oldPath = "", before, after }: FileChange): string {
  return [before?.id, after?.id, oldPath, path].join("\0");
}
