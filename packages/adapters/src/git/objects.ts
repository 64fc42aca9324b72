import { DemurError } from "@demur/engine";
import { Listing } from "./listing.js";
import type { Git } from "./process.js";

/** Where the objects come from that a scratch repository does not hold yet. */
export interface ObjectSource {
  /** A commit that is at hand comes with all its content. */
  complete?: boolean;
  /** The id of the commit that `revision` names, with its trees at hand; undefined when it is gone. */
  commit(revision: string): Promise<string | undefined>;
  /** Gets all of these blobs in one request. */
  supply(ids: readonly string[]): Promise<void>;
}

/** Part of a blob. Each blob has at least one piece. */
interface Piece {
  id: string;
  bytes: Buffer;
  last: boolean;
}

export function isObjectId(text: string): boolean {
  return /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/.test(text);
}

/** Reads objects by id, in batches: no method starts more processes for more objects. */
export class ObjectStore {
  private readonly listings = new Map<string, Promise<Listing>>();
  private readonly knownSizes = new Map<string, number>();

  constructor(
    readonly git: Git,
    readonly source: ObjectSource,
  ) {}

  /** Empty when the commit is gone. */
  async files(revision: string): Promise<Listing> {
    const commit = await this.source.commit(revision);
    if (!commit) return new Listing();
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

  /** These blobs in order, each whole. */
  async *blobs(ids: readonly string[]): AsyncGenerator<{ id: string; bytes: Buffer }> {
    let held: Buffer[] = [];
    for await (const { id, bytes, last } of this.pieces(ids)) {
      held.push(bytes);
      if (!last) continue;
      const whole = Buffer.concat(held);
      held = [];
      yield { id, bytes: whole };
    }
  }

  /** These blobs in order, in the pieces in which git sends them. */
  async *pieces(ids: readonly string[]): AsyncGenerator<Piece> {
    if (ids.length === 0) return;
    await this.sizes(ids);
    const options = { input: [`${ids.join("\n")}\n`], settings: { "core.bigFileThreshold": "8m" } };
    let header = "";
    let id = "";
    // What is still to come of the present blob, with the line feed that follows it.
    let left = 0;
    for await (const chunk of this.git.stream(["cat-file", "--batch", "--buffer"], options)) {
      for (let at = 0; at < chunk.length; ) {
        if (left > 0) {
          const bytes = chunk.subarray(at, at + left);
          at += bytes.length;
          left -= bytes.length;
          yield { id, bytes: left === 0 ? bytes.subarray(0, -1) : bytes, last: left === 0 };
          continue;
        }
        const end = chunk.indexOf("\n", at);
        header += chunk.toString("latin1", at, end < 0 ? chunk.length : end);
        if (end < 0) break;
        const [name = "", , size] = header.split(" ");
        if (size === undefined)
          throw new DemurError(`The file content ${name} vanished while it was read.\nRun again.`);
        [id, left, header, at] = [name, Number(size) + 1, "", end + 1];
      }
    }
  }

  private async list(commit: string): Promise<Listing> {
    return new Listing(await this.git.bytes(["ls-tree", "-r", "-z", "--full-tree", commit]));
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
