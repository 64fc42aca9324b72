// A run's own state file. It is first made to hold what the run starts from, so that runs on one branch meet in one file.
import { dirname } from "node:path";
import type { LocalRepository } from "@demur/adapters/git";
import { joinRuns, type Review, type ReviewRequest } from "@demur/engine";
import type { Marker } from "@demur/marker";
import { keepDecoded } from "./decoded-states.js";
import { checkWritable, readState, removeState, writeState } from "./file.js";
import type { PullRecord } from "./from-pull.js";
import { historyOf } from "./history.js";
import { asidePath, type StatePlace } from "./location.js";
import { withLock } from "./lock.js";
import { forgetFinished } from "./remembered.js";
import { findStart, type ReviewedWork, type StartingState } from "./start.js";

const SITTING_MS = 8 * 60 * 60 * 1000;

export class KeptState {
  private constructor(
    private readonly repository: LocalRepository,
    private readonly place: StatePlace,
    private readonly work: ReviewedWork,
    readonly start: StartingState,
  ) {}

  /** Fails now if the file cannot be written, before any money is spent. */
  static async open(
    repository: LocalRepository,
    place: StatePlace,
    work: ReviewedWork,
    pull?: PullRecord,
  ): Promise<KeptState> {
    const { path } = place;
    await checkWritable(path);
    return withLock(path, async () => {
      const kept = new KeptState(repository, place, work, await findStart(repository, place, work, pull));
      const { state, isStored, others } = kept.start;
      if (isStored) return kept;
      await kept.setAside(others.find(({ isOwn }) => isOwn)?.marker);
      await (state.marker ? writeState(path, state.marker) : removeState(path));
      return kept;
    });
  }

  /**
   * Joins `ours` with what other runs saved meanwhile, hands that to `onJoined` and writes it. The lock is held only that
   * long, so nobody waits for a model. Gives the path under which a damaged file was kept.
   */
  save(ours: Review, request: ReviewRequest, onJoined: (joined: Review) => void): Promise<string | undefined> {
    const { path } = this.place;
    const { state } = this.start;
    return withLock(path, async () => {
      const joined = await joinRuns(ours, { before: historyOf(state), now: historyOf(readState(path)) }, request);
      onJoined(joined);
      // Taking a commit off the branch, or stashing a file, looks like a fix.
      const mayLiveOn = joined.findings.some(({ status, was }) => status === "fixed" && was === "open");
      if (mayLiveOn && state.marker && !this.holds(state.marker)) await this.setAside(state.marker);
      return writeState(path, joined.marker);
    });
  }

  /** For when the run has saved. */
  async tidy(): Promise<void> {
    const { basis, others } = this.start;
    if (this.place.branch === undefined) return;
    // Looking costs a walk over every branch, so the runs of one sitting do not repeat it.
    const isSameSitting =
      basis?.isOwn && Date.now() - basis.writtenMs < SITTING_MS && basis.marker.mergeBase === this.work.mergeBase;
    const states = isSameSitting ? [] : [basis ?? [], others].flat().filter(({ isOwn }) => !isOwn);
    await forgetFinished(this.repository, states, (state) => state === basis || this.holds(state.marker));
    await keepDecoded(dirname(this.place.path));
  }

  /** The code that its findings are about may live on under another name, or in a stash. */
  private async setAside(marker: Marker | undefined): Promise<void> {
    const { branch } = this.place;
    if (branch !== undefined && marker?.findings.length)
      await writeState(asidePath(this.repository, branch, marker.head), marker);
  }

  private holds({ head }: Marker): boolean {
    return this.work.commits.includes(head);
  }
}
