import type { PastChange, PastCommit } from "@demur/engine";
import type { Environment } from "../../environment.js";
import { type Checkout, isShallow, openCheckout } from "../local/checkout.js";
import { commitNamed, parseRange } from "../local/target.js";
import { controlsFor } from "./controls.js";
import { type LoggedCommit, readLog } from "./log.js";
import { regressionsIn } from "./regressions.js";

export interface PastChanges {
  /** Each regression, followed by a commit that nothing blames, so that any first few are a fair sample. */
  changes: PastChange[];
  commitsRead: number;
  /** The history is cut off, so older commits could not be found. */
  shallow: boolean;
}

/** Up to `limit` commits of `range` that a later one blames, and as many that nothing blames. */
export async function findPastChanges(
  directory: string,
  options: { env: Environment; signal?: AbortSignal; range?: string; limit: number },
): Promise<PastChanges> {
  const checkout = await openCheckout(directory, options.env, options.signal);
  try {
    const log = await readLog(checkout.scratch.git, await revisionsOf(checkout, options.range));
    const regressions = regressionsIn(log);
    // A first commit is no change to anything.
    const chosen = regressions.filter(({ culprit }) => culprit.parents.length > 0).slice(0, options.limit);
    const controls = await controlsFor(chosen, { log, regressions }, (commit) => changedPaths(checkout, commit));
    const changes = chosen.flatMap(({ culprit, fix }, index): PastChange[] => {
      const regression = { commit: pastCommit(culprit), fix: pastCommit(fix) };
      const control = controls[index];
      return control ? [regression, { commit: pastCommit(control) }] : [regression];
    });
    return { changes, commitsRead: log.length, shallow: isShallow(checkout) };
  } finally {
    await checkout.scratch.remove();
  }
}

/** As for `git log`, a lone revision means all that leads up to it. */
async function revisionsOf(checkout: Checkout, range = "HEAD"): Promise<string[]> {
  const { from = "HEAD", to } = parseRange(range);
  const start = await commitNamed(checkout, from);
  return range.includes("..") ? [await commitNamed(checkout, to), `^${start}`] : [start];
}

async function changedPaths({ scratch, store }: Checkout, { id, parents }: LoggedCommit): Promise<string[]> {
  const ends = [parents[0] ?? id, id];
  // A partial clone may have to fetch their trees first.
  if (!store.source.complete) for (const end of ends) await store.source.commit(end);
  return scratch.git.fields(["diff-tree", "-r", "-z", "--name-only", ...ends]);
}

function pastCommit({ id, parents, time, message }: LoggedCommit): PastCommit {
  return {
    id,
    parent: parents[0] ?? id,
    subject: message.split("\n", 1)[0]?.trim() ?? "",
    date: new Date(time * 1000),
  };
}
