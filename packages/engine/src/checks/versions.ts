import { isBundled, type Patch } from "@demur/scope";
import type { SkipRule } from "../change/skip-rules.js";
import { grouped } from "../grouped.js";
import type { Repository } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import type { EnvVeil } from "../secrets/env-veil.js";

/** A changed file with its text at the merge base and at the head. A side that it lacks is empty. */
export interface Versions {
  patch: Patch;
  old: string;
  now: string;
}

/** How many are read together: few enough to hold, and many, since a host may have to make a request for each reading. */
const AT_ONCE = { bulk: 1, bundle: 16, other: 500 };

/** Reads changed files with their `.env` values, and keeps none. */
export class VersionReader {
  constructor(
    private readonly repository: Repository,
    private readonly commits: Pick<ReviewRequest, "mergeBase" | "head">,
    private readonly skipRule: SkipRule,
    private readonly veil: EnvVeil,
  ) {}

  /** Without `withOld`, every old text is empty. */
  async *read(patches: readonly Patch[], withOld = true): AsyncGenerator<Versions> {
    for (const [size, alike] of grouped(patches, (patch) => this.#batchSize(patch))) {
      for (let at = 0; at < alike.length; at += size) yield* this.#readBatch(alike.slice(at, at + size), withOld);
    }
  }

  async *#readBatch(patches: readonly Patch[], withOld: boolean): AsyncGenerator<Versions> {
    const oldPaths = patches.flatMap(({ path, oldPath = path, before }) => (withOld && before ? oldPath : []));
    const paths = patches.map(({ path }) => path);
    const old = await this.repository.read(this.commits.mergeBase, oldPaths);
    const now = await this.repository.read(this.commits.head, paths);
    for (const patch of patches) {
      const { path, oldPath = path, before } = patch;
      const oldText = (before && old.get(oldPath)) ?? "";
      yield { patch, old: this.veil.lift(oldPath, oldText), now: this.veil.lift(path, now.get(path) ?? "") };
    }
  }

  #batchSize({ path }: Patch): number {
    const reason = this.skipRule(path);
    if (reason === "bulk data") return AT_ONCE.bulk;
    return isBundled(reason) ? AT_ONCE.bundle : AT_ONCE.other;
  }
}
