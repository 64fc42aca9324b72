/** A longer delay overflows Node's timers, which then fire at once. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

/** The end of the time that `limits.minutes` gives a run, counted from now. */
export class Deadline {
  readonly detail: string;
  readonly #timeout: AbortSignal;

  constructor(
    minutes: number,
    readonly cancel?: AbortSignal,
  ) {
    this.#timeout = AbortSignal.timeout(Math.min(Math.ceil(minutes * 60_000), LONGEST_DELAY_MS));
    this.detail = `The run reached limits.minutes (${minutes}). Run again to go on from here, or raise the limit.`;
  }

  get hasPassed(): boolean {
    return this.#timeout.aborted;
  }

  /** What `work` gives, or undefined if the deadline comes first. Cancelling the run throws instead. */
  async within<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    const { cancel } = this;
    try {
      return await work(AbortSignal.any(cancel ? [cancel, this.#timeout] : [this.#timeout]));
    } catch (error) {
      if (cancel?.aborted || !this.hasPassed) throw error;
      return undefined;
    }
  }
}
