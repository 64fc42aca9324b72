import { setTimeout as sleep } from "node:timers/promises";

/** An ordinary run makes no more than this, and need not wait. */
const WRITES_AT_ONCE = 5;
/** What GitHub asks of those who write much, on pain of its secondary rate limit. */
const PAUSE_MS = 1000;

/** Leaves a pause between writes once there are many. They are made one after another. */
export function writePacer(signal?: AbortSignal): <T>(write: () => Promise<T>) => Promise<T> {
  let writes = 0;
  return async (write) => {
    if (++writes > WRITES_AT_ONCE) await sleep(PAUSE_MS, undefined, { signal });
    return write();
  };
}
