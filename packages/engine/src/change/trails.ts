import type { Patch } from "@demur/scope";
import { Trail } from "../findings/trail.js";
import type { Repository } from "../ports.js";
import { MAX_DIFF_BYTES } from "./patches.js";
import type { Change } from "./read-change.js";
import { namesOf } from "./whole-change.js";

/** Each costs a diff, and a host may have to fetch it. Past this many, findings are found by their hashes. */
const MAX_COMMITS = 8;
/** No code is moved into these, and they can be very large. */
const NOT_CODE: readonly unknown[] = ["lock file", "source map", "bulk data"];

/** Reads what happened between earlier commits and the head, each once. Moving a defect to a skipped file fixes nothing, so those count. */
export class TrailReader {
  readonly #trails = new Map<string, Trail | undefined>();
  #sinceMergeBase?: Trail;

  /** `cited` are the files that findings and their fixes are in. */
  constructor(
    private readonly repository: Repository,
    private readonly change: Change,
    private readonly cited: ReadonlySet<string>,
  ) {}

  /** Undefined if the commit is gone. */
  async since(commit: string): Promise<Trail | undefined> {
    if (!this.#trails.has(commit) && this.#trails.size < MAX_COMMITS) {
      const patches = await this.#patchesSince(commit);
      this.#trails.set(commit, patches && (await this.#trailOf(patches, false)));
    }
    return this.#trails.get(commit);
  }

  /** The whole change, with the hunks of skipped files too. */
  async sinceMergeBase(): Promise<Trail> {
    if (this.#sinceMergeBase) return this.#sinceMergeBase;
    const { patches, skipRule } = this.change.whole;
    const wanted = patches.filter((patch) => this.#mayHoldCode(patch));
    const skipped = await this.repository.patch(
      wanted.filter(({ path }) => skipRule(path)),
      MAX_DIFF_BYTES,
    );
    const all = skipped === "too-large" ? wanted : [...wanted.filter(({ path }) => !skipRule(path)), ...skipped];
    this.#sinceMergeBase = await this.#trailOf(all, true);
    return this.#sinceMergeBase;
  }

  async #patchesSince(commit: string): Promise<Patch[] | undefined> {
    const { whole, scoped, files } = this.change;
    if (commit === files.head) return [];
    if ((await this.repository.ancestry(commit, files.head)) === "unknown") return undefined;
    // What else differs came with a merge from the base, and may be any number of files.
    const ours = new Set([...this.cited, ...whole.patches.flatMap(namesOf), ...scoped.readable.keys()]);
    const changes = (await this.repository.compare(commit, files.head, ours)).filter(
      (each) => namesOf(each).some((path) => ours.has(path)) && this.#mayHoldCode(each),
    );
    const patches = await this.repository.patch(changes, MAX_DIFF_BYTES);
    return patches === "too-large" ? undefined : patches;
  }

  #mayHoldCode(change: Pick<Patch, "path" | "oldPath">): boolean {
    return (
      !NOT_CODE.includes(this.change.whole.skipRule(change.path)) || namesOf(change).some((at) => this.cited.has(at))
    );
  }

  async #trailOf(patches: readonly Patch[], historyLost: boolean): Promise<Trail> {
    const { files } = this.change;
    await files.load([...this.cited, ...patches.filter(({ binary }) => !binary).map(({ path }) => path)]);
    return new Trail(patches, files, historyLost);
  }
}
