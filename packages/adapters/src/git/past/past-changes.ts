import type { PastChange } from "@demur/engine";
import { isShallow } from "../local/checkout.js";
import { chooseRegressions } from "./choose.js";
import { controlsFor } from "./controls.js";
import { type LogOptions, pastCommit, withLog } from "./log.js";
import { blamedHistory } from "./regressions.js";
import { sourceEditsIn } from "./source-edits.js";

export interface PastChanges {
  /** In an order that makes any first few a fair sample: a commit that nothing blames follows each regression. */
  changes: PastChange[];
  commitsRead: number;
  /** The history is cut off, so older commits could not be found. */
  shallow: boolean;
  /** For recent changes, how many land in a month, if the history is long enough to tell. */
  perMonth?: number;
}

/** Up to `limit` commits of `range` that a later one blames, and as many that nothing blames. */
export function findPastChanges(directory: string, options: LogOptions & { limit: number }): Promise<PastChanges> {
  return withLog(directory, options, [], async (log, checkout) => {
    const history = blamedHistory(log, projectsIn(checkout.settings));
    const editsOf = sourceEditsIn(checkout.store);
    const chosen = await chooseRegressions(history, options.limit, editsOf);
    const controls = await controlsFor(chosen, history, editsOf);
    const changes = chosen.flatMap(({ culprit, fix }, index): PastChange[] => {
      const regression = { commit: pastCommit(culprit), fix: pastCommit(fix) };
      const control = controls[index];
      return control ? [regression, { commit: pastCommit(control) }] : [regression];
    });
    return { changes, commitsRead: log.length, shallow: isShallow(checkout) };
  });
}

/** The names of the remotes that have a host, without their owners, as a fork has another. */
function projectsIn(settings: ReadonlyMap<string, string>): string[] {
  return [...settings].flatMap(([key, url]) => {
    const name =
      /^remote\..+\.url$/.test(key) && /^(?!file:)[^/\\]{2,}:/.test(url) && url.split(/[/:]/).findLast(Boolean);
    return name ? name.toLowerCase().replace(/\.git$/, "") : [];
  });
}
