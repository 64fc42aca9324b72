import { isShallow } from "../local/checkout.js";
import { type LoggedCommit, type LogOptions, pastCommit, withLog } from "./log.js";
import type { PastChanges } from "./past-changes.js";

const DAY = 24 * 60 * 60;
/** The pace is that of the last quarter, or of this many changes if it had more. */
const PACE = { seconds: 90 * DAY, changes: 1000, leastSeconds: 7 * DAY };
const GIT_MAX_COUNT = 2 ** 31 - 1;

/** The last `count` changes that landed in `range`, newest first. A merge is one change, against its first parent. */
export function findRecentChanges(directory: string, options: LogOptions & { count: number }): Promise<PastChanges> {
  const flags = ["--first-parent", `--max-count=${Math.min(Math.max(options.count, PACE.changes), GIT_MAX_COUNT)}`];
  return withLog(directory, options, flags, async (log, checkout) => {
    const landed = log.filter(({ parents }) => parents.length > 0).slice(0, options.count);
    return {
      changes: landed.map((commit) => ({ commit: pastCommit(commit) })),
      commitsRead: log.length,
      shallow: isShallow(checkout) && landed.length < options.count,
      perMonth: paceOf(log.slice(0, PACE.changes)),
    };
  });
}

function paceOf(log: readonly LoggedCommit[]): number | undefined {
  const times = log.map(({ time }) => time);
  const end = Math.max(...times);
  const seconds = Math.min(end - Math.min(...times), PACE.seconds);
  if (seconds < PACE.leastSeconds) return undefined;
  return (times.filter((time) => time > end - seconds).length * 30 * DAY) / seconds;
}
