import { setTimeout as sleep } from "node:timers/promises";
import { asFailure, type RequestFailure } from "./request-failure.js";

/** How one client sits out passing faults and rate limits. */
export interface Patience {
  /** Waits until it makes sense to send the same request again. False if it never will. Attempts count from 1. */
  waitOut(failure: RequestFailure, attempt: number, firstPauseMs?: number): Promise<boolean>;
  /** For a request that does no harm when it arrives twice. */
  persist<T>(once: () => Promise<T>): Promise<T>;
  /** The same, but `isWanted` is asked before each attempt. Undefined once it says no. */
  persistWhile<T>(isWanted: (() => Promise<boolean>) | undefined, once: () => Promise<T>): Promise<T | undefined>;
}

export const MAX_ATTEMPTS = 4;
/** For one request. */
export const TIMEOUT_MS = 30_000;
const FIRST_PAUSE_MS = 500;
/** Over all of a client's requests. A job that sat out an hour's limit would cost more than running it again. */
const MAX_WAIT_MS = 90_000;

export function createPatience(signal: AbortSignal | undefined, maxWaitMs: number = MAX_WAIT_MS): Patience {
  let waitedMs = 0;

  async function waitOut(failure: RequestFailure, attempt: number, firstPauseMs = FIRST_PAUSE_MS): Promise<boolean> {
    const { kind, waitMs = firstPauseMs * 2 ** (attempt - 1) } = failure.cause;
    const mayPass = kind === "rate-limited" || kind === "unclear";
    if (!mayPass || attempt >= MAX_ATTEMPTS || waitedMs + waitMs > maxWaitMs) return false;
    waitedMs += waitMs;
    return sleep(waitMs, true, { signal });
  }

  async function persistWhile<T>(
    isWanted: (() => Promise<boolean>) | undefined,
    once: () => Promise<T>,
  ): Promise<T | undefined> {
    for (let attempt = 1; (await isWanted?.()) ?? true; attempt++) {
      try {
        return await once();
      } catch (error) {
        if (!(await waitOut(asFailure(error), attempt))) throw error;
      }
    }
    return undefined;
  }

  // Nothing can say no, so there is always a result.
  const persist = <T>(once: () => Promise<T>): Promise<T> => persistWhile(undefined, once) as Promise<T>;
  return { waitOut, persist, persistWhile };
}
