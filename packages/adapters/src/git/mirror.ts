import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { DemurError } from "@demur/engine";
import { type MergeBase, mergeBaseOf } from "./history.js";
import { isObjectId, type ObjectSource } from "./objects.js";
import { GitFailure } from "./process.js";
import type { Remote } from "./remote.js";
import type { Scratch } from "./scratch.js";
import { asPromisor, canFilter, fetchObjects, isPassingFault, runFetch } from "./transfer.js";

/** The last is git's own number for "all of it". */
const DEPTHS = [32, 256, 2048, 16_384, 2_147_483_647];
const BASE = "refs/tips/base";

/**
 * The part of a server's repository that a review needs: commits and trees down to the merge base, and the content of
 * the files that are asked for. Operations take turns, since a fetch moves the boundary that the others read.
 */
export class Mirror implements ObjectSource {
  private refspecs: string[] = [];
  private depthStep = 0;
  private filters?: boolean;
  private readonly commits = new Map<string, boolean>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly scratch: Scratch,
    private readonly remote: Remote,
    private readonly createSibling: () => Promise<Scratch>,
  ) {}

  /** Fetches a pull request's head and returns the present tip of its base branch. */
  fetchPull(number: number, head: string, baseRef: string): Promise<string> {
    return this.inTurn(async () => {
      const base = `+refs/heads/${baseRef}:${BASE}`;
      // The id comes first, since the pull request's ref can lag behind a push or run ahead of it.
      await this.fetchTips([base, refspecFor(head)])
        .catch((error: unknown) => {
          if (!(error instanceof GitFailure) || isPassingFault(error)) throw error;
          return this.fetchTips([base, `+refs/pull/${number}/head:refs/tips/pull`]);
        })
        .catch((error: unknown) => this.rethrow(error, `pull request #${number} and ${baseRef}`));
      if (!(await this.holds(head))) {
        throw new DemurError(
          `The commit ${head} is no longer in pull request #${number}, so it was not reviewed.\nRun again for the new head.`,
        );
      }
      return this.scratch.git.text(["rev-parse", "--verify", BASE]);
    });
  }

  commit(revision: string): Promise<string | undefined> {
    return this.inTurn(async () => {
      if (!isObjectId(revision)) return undefined;
      if (!this.commits.has(revision)) {
        this.commits.set(revision, (await this.holds(revision)) || (await this.fetchCommit(revision)));
      }
      return this.commits.get(revision) ? revision : undefined;
    });
  }

  supply(ids: readonly string[]): Promise<void> {
    return this.inTurn(() =>
      fetchObjects(this.scratch.git.with(this.remote.env), "origin", ids, this.remote.settings)
        .catch((error: unknown) => {
          if (!(error instanceof GitFailure) || isPassingFault(error)) throw error;
          return this.fetchAllContent();
        })
        .catch((error: unknown) => this.rethrow(error, "the changed files")),
    );
  }

  /** Deepens the history until no boundary could change the answer. */
  mergeBase(a: string, b: string): Promise<MergeBase> {
    return this.inTurn(async () => {
      for (;;) {
        const found = await mergeBaseOf(this.scratch, a, b);
        if (found.certain || this.depthStep === DEPTHS.length - 1) return found;
        this.depthStep++;
        await this.fetchInto(this.scratch, this.refspecs).catch((error: unknown) =>
          this.rethrow(error, "more history"),
        );
      }
    });
  }

  private async fetchCommit(id: string): Promise<boolean> {
    try {
      await this.fetchTips([refspecFor(id)]);
      return await this.holds(id);
    } catch (error) {
      if (error instanceof GitFailure) return false;
      throw error;
    }
  }

  private async fetchTips(refspecs: readonly string[]): Promise<void> {
    await this.fetchInto(this.scratch, refspecs);
    const target = (refspec: string): string => refspec.slice(refspec.lastIndexOf(":"));
    this.refspecs = [...new Map([...this.refspecs, ...refspecs].map((refspec) => [target(refspec), refspec])).values()];
  }

  /** For a server that left the content out but will not serve it by id. */
  private async fetchAllContent(): Promise<void> {
    const whole = await this.createSibling();
    await this.fetchInto(whole, this.refspecs);
    await appendFile(join(this.scratch.dir, "objects/info/alternates"), `${join(whole.dir, "objects")}\n`);
  }

  /** A server that knows no filters sends the content at once, which works as well. */
  private async fetchInto(target: Scratch, refspecs: readonly string[]): Promise<void> {
    this.filters ??= await canFilter(this.scratch.git);
    const filtered = target === this.scratch && this.filters;
    const flags = [`--depth=${DEPTHS[this.depthStep]}`, ...(filtered ? ["--filter=blob:none"] : [])];
    await runFetch(target.git.with(this.remote.env), [...flags, "origin", ...refspecs], {
      settings: { ...this.remote.settings, ...(filtered && asPromisor("origin")) },
    });
  }

  private async holds(commit: string): Promise<boolean> {
    return (await this.scratch.git.attempt(["cat-file", "-t", commit])) === "commit";
  }

  private rethrow(error: unknown, wanted: string): never {
    throw error instanceof GitFailure ? this.remote.explain(error, wanted) : error;
  }

  private inTurn<Result>(operation: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(operation);
    this.queue = result.catch(() => undefined);
    return result;
  }
}

function refspecFor(id: string): string {
  return `+${id}:refs/tips/commit-${id}`;
}
