import { posix } from "node:path";
import type { LoggedCommit } from "./log.js";
import { type Regression, suspectsIn } from "./regressions.js";

/** How many neighbours are looked at for one that changes the same kind of file. */
const MAX_TRIES = 8;

/**
 * For each chosen regression, a commit from about the same time that nothing blames, while there are any. One that
 * changes the same kind of file is preferred, since passing a change to the README says little about false alarms.
 */
export async function controlsFor(
  chosen: readonly Regression[],
  { log, regressions }: { log: readonly LoggedCommit[]; regressions: readonly Regression[] },
  changedPaths: (commit: LoggedCommit) => Promise<string[]>,
): Promise<LoggedCommit[]> {
  const taken = suspectsIn(log, regressions);
  const fixes = new Set(regressions.map(({ fix }) => fix));
  const isFree = (commit: LoggedCommit): boolean => commit.parents.length === 1 && !taken.has(commit);
  const kindsOf = async (commit: LoggedCommit): Promise<string[]> =>
    (await changedPaths(commit)).map((path) => posix.extname(path));

  const controls: LoggedCommit[] = [];
  for (const { culprit } of chosen) {
    const near = nearest(log, log.indexOf(culprit), isFree).sort((a, b) => Number(fixes.has(a)) - Number(fixes.has(b)));
    const kinds = new Set(await kindsOf(culprit));
    let control: LoggedCommit | undefined;
    for (const candidate of near) {
      const own = await kindsOf(candidate);
      if (own.length > 0) control ??= candidate;
      if (!own.some((kind) => kinds.has(kind))) continue;
      if (!fixes.has(candidate)) control = candidate;
      break;
    }
    if (!control) continue;
    taken.add(control);
    controls.push(control);
  }
  return controls;
}

function nearest(
  log: readonly LoggedCommit[],
  index: number,
  accepts: (commit: LoggedCommit) => boolean,
): LoggedCommit[] {
  const found: LoggedCommit[] = [];
  for (let distance = 1; distance < log.length && found.length < MAX_TRIES; distance++) {
    for (const commit of [log[index + distance], log[index - distance]]) {
      if (commit && accepts(commit)) found.push(commit);
    }
  }
  return found;
}
