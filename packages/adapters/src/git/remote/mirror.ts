import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { DemurError } from "@demur/engine";
import { type MergeBase, mergeBaseOf } from "../objects/history.js";
import { isObjectId, type ObjectSource } from "../objects/store.js";
import { asPromisor, canFilter, fetchObjects, isRefusal, runFetch } from "../process/fetch.js";
import { GitFailure } from "../process/git.js";
import type { Scratch } from "../process/scratch.js";
import { type CommitGraph, probeHistory } from "./probe.js";
import type { GitServer } from "./server.js";
import { ServerHistory } from "./server-history.js";

interface Tips {
  head: string;
  headRef: string;
  baseRef: string;
  name: string;
}

/** The first brings the commit before the head, which is often the one last reviewed. The last means "all of it". */
const DEPTHS = [2, 32, 256, 2048, 16_384, 2_147_483_647];
const BASE = "refs/tips/base";

/**
 * The part of a server's repository that a review needs: the trees of the commits that are named, and the content of
 * the files that are asked for. Operations take turns, since a fetch moves the boundary that the others read.
 */
export class Mirror implements ObjectSource {
  private refspecs: string[] = [];
  private depthStep = 0;
  private filters?: boolean;
  private readonly commits = new Map<string, boolean>();
  private readonly history = new ServerHistory((wanted, known) => this.probe(wanted, known));
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly scratch: Scratch,
    private readonly remote: GitServer,
    private readonly createSibling: () => Promise<Scratch>,
  ) {}

  /** Fetches a change's head and returns the present tip of its base branch. */
  fetchTips({ head, headRef, baseRef, name }: Tips): Promise<string> {
    return this.inTurn(`${name} and ${baseRef}`, async () => {
      const base = `+refs/heads/${baseRef}:${BASE}`;
      // The id comes first, since the host's ref can lag behind a push or run ahead of it.
      await this.fetchRefs([base, refspecFor(head)]).catch((error: unknown) => {
        if (!isRefusal(error)) throw error;
        return this.fetchRefs([base, `+${headRef}:refs/tips/head`]);
      });
      if (await this.holds(head)) return this.scratch.git.text(["rev-parse", "--verify", BASE]);
      throw new DemurError(
        `The commit ${head} is no longer in ${name}, so it was not reviewed.\nRun again for the new head.`,
      );
    });
  }

  commit(revision: string): Promise<string | undefined> {
    return this.inTurn(revision, async () =>
      isObjectId(revision) && (await this.obtain(revision)) ? revision : undefined,
    );
  }

  supply(ids: readonly string[]): Promise<void> {
    return this.inTurn("the changed files", () =>
      fetchObjects(this.scratch.git.with(this.remote.env), "origin", ids, this.remote.settings).catch(
        (error: unknown) => {
          if (!isRefusal(error)) throw error;
          return this.fetchAllContent();
        },
      ),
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
        await this.fetchInto(this.scratch, this.refspecs);
        found = await mergeBaseOf(this.scratch, a, b);
      }
      return found;
    });
  }

  private async probe(wanted: string, known: string): Promise<CommitGraph | undefined> {
    if (!(await this.obtain(known))) return undefined;
    const empty = await this.createSibling();
    const object = await this.scratch.git.bytes(["cat-file", "commit", known]);
    return probeHistory(empty, object, wanted, () => this.fetch(empty, [wanted], "tree:0"));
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
      await this.fetchRefs([refspecFor(id)], 1);
      return await this.holds(id);
    } catch (error) {
      if (error instanceof GitFailure) return false;
      throw error;
    }
  }

  private async fetchRefs(refspecs: readonly string[], depth?: number): Promise<void> {
    await this.fetchInto(this.scratch, refspecs, depth);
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
  private async fetchInto(target: Scratch, refspecs: readonly string[], depth = DEPTHS[this.depthStep]): Promise<void> {
    this.filters ??= await canFilter(this.scratch.git);
    const filter = target === this.scratch && this.filters ? "blob:none" : undefined;
    await this.fetch(target, [`--depth=${depth}`, ...refspecs], filter);
  }

  private fetch({ git }: Scratch, args: readonly string[], filter: string | undefined): Promise<void> {
    return runFetch(git.with(this.remote.env), [...(filter ? [`--filter=${filter}`] : []), "origin", ...args], {
      settings: { ...this.remote.settings, ...(filter && asPromisor("origin")) },
    });
  }

  private async holds(commit: string): Promise<boolean> {
    return (await this.scratch.git.attempt(["cat-file", "-t", commit])) === "commit";
  }

  /** `wanted` is what an error says that the operation was fetching. */
  private inTurn<Result>(wanted: string, operation: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(operation).catch((error: unknown) => {
      throw error instanceof GitFailure ? this.remote.explain(error, wanted) : error;
    });
    this.queue = result.catch(() => undefined);
    return result;
  }
}

function refspecFor(id: string): string {
  return `+${id}:refs/tips/commit-${id}`;
}
