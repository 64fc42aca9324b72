import { DemurError } from "@demur/engine";
import type { Git } from "../process/git.js";
import { type GitObject, objectsIn } from "./batch.js";
import { TreeListing } from "./listing.js";

/** Where the objects come from that a scratch repository does not hold yet. */
export interface ObjectSource {
  /** A commit that is at hand comes with all its content. */
  complete?: boolean;
  /** The id of the commit that `revision` names, with its trees at hand; undefined when it is gone. */
  commit(revision: string): Promise<string | undefined>;
  /** Gets all of these blobs in one request. */
  supply(ids: readonly string[]): Promise<void>;
}

export function isObjectId(text: string): boolean {
  return /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/.test(text);
}

/** Reads objects by id, in batches: no method starts more processes for more objects. */
export class ObjectStore {
  private readonly listings = new Map<string, Promise<TreeListing>>();
  private readonly knownSizes = new Map<string, number>();

  constructor(
    readonly git: Git,
    readonly source: ObjectSource,
  ) {}

  /** Empty when the commit is gone. */
  async files(revision: string): Promise<TreeListing> {
    const commit = await this.source.commit(revision);
    if (!commit) return new TreeListing();
    const listing = this.listings.get(commit) ?? this.list(commit);
    this.listings.set(commit, listing);
    return listing;
  }

  /** The size in bytes of each of these blobs. Those that a partial clone lacks are fetched first. */
  async sizes(ids: readonly string[]): Promise<ReadonlyMap<string, number>> {
    const missing = await this.measure(ids);
    if (missing.length > 0) await this.source.supply(missing);
    const [lost] = await this.measure(missing);
    if (lost) {
      throw new DemurError(
        `The repository lacks the file content ${lost}, so the change cannot be read.\nCheck it with "git fsck", or clone it again.`,
      );
    }
    return this.knownSizes;
  }

  /** These blobs in order, one in memory at a time, each cut after `maxBytes`. */
  async *blobs(ids: readonly string[], maxBytes?: number): AsyncGenerator<GitObject> {
    if (ids.length === 0) return;
    await this.sizes(ids);
    const options = { input: [`${ids.join("\n")}\n`], settings: { "core.bigFileThreshold": "8m" } };
    yield* objectsIn(this.git.stream(["cat-file", "--batch", "--buffer"], options), maxBytes);
  }

  private async list(commit: string): Promise<TreeListing> {
    return new TreeListing(await this.git.bytes(["ls-tree", "-r", "-z", "--full-tree", commit]));
  }

  /** Returns the ids that are missing. */
  private async measure(ids: readonly string[]): Promise<string[]> {
    const unknown = [...new Set(ids)].filter((id) => !this.knownSizes.has(id));
    if (unknown.length === 0) return [];
    if (!unknown.every(isObjectId)) throw new DemurError("A file version's id is not one of git's.");
    const rows = await this.git.text(["cat-file", "--batch-check", "--buffer"], { input: [`${unknown.join("\n")}\n`] });
    for (const row of rows.split("\n")) {
      const [id = "", type, size] = row.split(" ");
      if (type === "blob") this.knownSizes.set(id, Number(size));
    }
    return unknown.filter((id) => !this.knownSizes.has(id));
  }
}
