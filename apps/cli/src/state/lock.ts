import { DemurError } from "@demur/engine";
import { reasonOf } from "../output/failure.js";
import { realPathOf } from "../paths.js";

/** A lock is held for a moment and renewed while it is, so one this old was left by a run that was killed. */
const STALE_MS = 10_000;
const RETRY_MS = 100;
const PATIENCE_MS = 60_000;

/** Runs `work` once no other run is between reading this state file and writing it. */
export async function withLock<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const { default: lockfile } = await import("proper-lockfile");
  const target = await realPathOf(path);
  const options = {
    realpath: false,
    stale: STALE_MS,
    retries: { retries: PATIENCE_MS / RETRY_MS, factor: 1, minTimeout: RETRY_MS },
    // By default this throws from a timer, which would lose a review that is already paid for.
    onCompromised: (): void => {},
  };
  const unlock = await lockfile.lock(target, options).catch((error: unknown) => {
    throw new DemurError(
      `The state in ${path} could not be locked (${reasonOf(error)}), so it was not changed.\n` +
        `If no other demur is running, remove ${target}.lock.`,
    );
  });
  return work().finally(() => unlock().catch(() => {}));
}
