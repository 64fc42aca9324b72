import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { DemurError } from "@demur/engine";
import pLimit from "p-limit";
import { type MergeBase, mergeBaseOf } from "../objects/history.js";
import { isObjectId, type ObjectSource } from "../objects/store.js";
import { canFilter, fetchObjects, isRefusal, runFetch } from "../process/fetch.js";
import { GitFailure } from "../process/git.js";
import type { Scratch } from "../process/scratch.js";
import { type CommitGraph, probeHistory } from "./probe.js";
import type { GitServer } from "./server.js";
import { ServerHistory } from "./server-history.js";

export interface PullRefs {
  number: number;
  head: string;
  baseRef: string;
  /** Where the host keeps the head, for a server that serves no commit by its id. By default, `refs/pull/NUMBER/head`. */
  headRef?: string;
  /** What messages call it, such as "merge request !7". */
  name?: string;
}

/** The first brings the commit before the head, which is often the one last reviewed. The last means "all of it". */
const DEPTHS = [2, 32, 256, 2048, 16_384, 2_147_483_647];

/**
 * The part of a server's repository that a review needs: the trees of the commits that are named, and the content of
 * the files that are asked for. Operations take turns, since a fetch moves the boundary that the others read.
 */
export class Mirror implements ObjectSource {
  /** By our name for each tip that was fetched, the server's ref or id. */
  private tips: Record<string, string> = {};
  private depthStep = 0;
  private filters?: boolean;
  private readonly commits = new Map<string, boolean>();
  private readonly history = new ServerHistory((wanted, known) => this.probe(wanted, known));
  private readonly turns = pLimit(1);

  constructor(
    private readonly scratch: Scratch,
    private readonly remote: GitServer,
    private readonly createSibling: () => Promise<Scratch>,
  ) {}

  /** Fetches a change's head and the present tip of its base branch. */
  async fetchPull(pull: PullRefs): Promise<{ base: string; mergeBase: string }> {
    const { number, head, baseRef, headRef = `refs/pull/${number}/head`, name = `pull request #${number}` } = pull;
    if (!isObjectId(head) || /[:*\0]/.test(baseRef + headRef)) {
      throw new DemurError(`Git cannot name the head or the base branch of ${name}, so it was not fetched.`);
    }
    const base = await this.inTurn(`${name} and ${baseRef}`, async () => {
      const branch = `refs/heads/${baseRef}`;
      // The id comes first, since the host's ref can lag behind a push or run ahead of it.
      await this.addTips({ base: branch, [`commit-${head}`]: head }).catch((error: unknown) => {
        if (!isRefusal(error)) throw error;
        return this.addTips({ base: branch, head: headRef });
      });
      if (await this.holds(head)) return this.scratch.git.text(["rev-parse", "--verify", "refs/tips/base"]);
      throw new DemurError(
        `The commit ${head} is no longer in ${name}, so it was not reviewed.\nRun again for the new head.`,
      );
    });
    const { id, certain } = await this.mergeBase(head, base);
    if (id && certain) return { base, mergeBase: id };
    throw new DemurError(
      `There is no merge base of ${name} and ${baseRef}, so its change cannot be told.\nRebase it onto ${baseRef}, or run again if that branch was just rewritten.`,
    );
  }

  commit(revision: string): Promise<string | undefined> {
    return this.inTurn(revision, async () =>
      isObjectId(revision) && (await this.obtain(revision)) ? revision : undefined,
    );
  }

  supply(ids: readonly string[]): Promise<void> {
    return this.inTurn("the changed files", () =>
      fetchObjects(this.remote.reach(this.scratch.git), "origin", ids).catch(async (error: unknown) => {
        if (!isRefusal(error)) throw error;
        // The server left the content out, but will not serve it by id.
        const whole = await this.createSibling();
        await this.fetchInto(whole, this.tips);
        await appendFile(join(this.scratch.dir, "objects/info/alternates"), `${join(whole.dir, "objects")}\n`);
      }),
    );
  }

  /** Pass first the side with fewer commits of its own, as those are what is downloaded. */
  mergeBase(a: string, b: string): Promise<MergeBase> {
    return this.inTurn("more history", async () => {
      if (this.history.isKnownAncestor(a, b)) return { id: a, certain: true };
      let found = await mergeBaseOf(this.scratch, a, b);
      const told = !found.certain && this.filters && this.depthStep === 0 && (await this.history.mergeBase(a, b));
      // A server may give the answer and yet refuse the merge base itself by its id.
      if (told && (told.id === undefined || (await this.obtain(told.id)))) return told;
      // An old server or git answers no probe. The history is then deepened until no boundary could change the answer.
      while (!found.certain && this.depthStep < DEPTHS.length - 1) {
        this.depthStep++;
        await this.fetchInto(this.scratch, this.tips);
        found = await mergeBaseOf(this.scratch, a, b);
      }
      return found;
    });
  }

  private async probe(wanted: string, known: string): Promise<CommitGraph | undefined> {
    if (!(await this.obtain(known))) return undefined;
    const empty = await this.createSibling();
    const object = await this.scratch.git.bytes(["cat-file", "commit", known]);
    return probeHistory({ ...empty, git: this.remote.reach(empty.git) }, object, wanted);
  }

  /** Whether the commit is at hand, after fetching it if need be. */
  private async obtain(id: string): Promise<boolean> {
    if (this.commits.get(id)) return true;
    // What the server refused by its id may since have come with deeper history.
    const held = (await this.holds(id)) || (!this.commits.has(id) && (await this.fetchCommit(id)));
    this.commits.set(id, held);
    return held;
  }

  private async fetchCommit(id: string): Promise<boolean> {
    try {
      await this.addTips({ [`commit-${id}`]: id }, 1);
      return await this.holds(id);
    } catch (error) {
      if (error instanceof GitFailure) return false;
      throw error;
    }
  }

  private async addTips(tips: Record<string, string>, depth?: number): Promise<void> {
    await this.fetchInto(this.scratch, tips, depth);
    this.tips = { ...this.tips, ...tips };
  }

  /** A server that knows no filters sends the content at once, which works as well. */
  private async fetchInto(
    target: Scratch,
    tips: Record<string, string>,
    depth = DEPTHS[this.depthStep],
  ): Promise<void> {
    this.filters ??= await canFilter(this.scratch.git);
    const filter = target === this.scratch && this.filters ? "blob:none" : undefined;
    const refspecs = Object.entries(tips).map(([name, source]) => `+${source}:refs/tips/${name}`);
    await runFetch(this.remote.reach(target.git), { remote: "origin", refspecs, filter, flags: [`--depth=${depth}`] });
  }

  private async holds(commit: string): Promise<boolean> {
    return (await this.scratch.git.attempt(["cat-file", "-t", commit])) === "commit";
  }

  /** `wanted` is what an error says that the operation was fetching. */
  private inTurn<Result>(wanted: string, operation: () => Promise<Result>): Promise<Result> {
    return this.turns(operation).catch((error: unknown) => {
      throw error instanceof GitFailure ? this.remote.explain(error, wanted) : error;
    });
  }
}
