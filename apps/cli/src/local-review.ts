import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { LocalRepository, Target } from "@demur/adapters/git";
import { estimate, type Ports, passesGate, plainText, type Repository, review } from "@demur/engine";
import type { FileChange } from "@demur/scope";
import { baseLine } from "./output/base.js";
import { withProgress } from "./output/progress.js";
import { type OutputFormat, presentEstimate, presentReview } from "./output/review.js";
import { within } from "./paths.js";
import type { Session } from "./session.js";
import { guidelineTree } from "./settings/guidelines.js";
import type { SettingsFlags } from "./settings/load.js";
import { loadReviewer } from "./settings/reviewer.js";
import type { PullRecord } from "./state/from-pull.js";
import { historyOf } from "./state/history.js";
import { KeptState } from "./state/kept.js";
import type { StatePlace } from "./state/location.js";
import { findStart } from "./state/start.js";

export interface LocalReviewFlags extends SettingsFlags {
  full?: boolean;
  fixedIn?: string[];
  dryRun?: boolean;
  format: OutputFormat;
}

export interface LocalChange {
  target: Omit<Target, "leftOut">;
  /** What the engine reads instead of the whole repository. */
  view?: Repository;
  /** The changes that `view` leaves out. */
  excluded?: FileChange[];
  /** What the work is called, if anything. */
  branch?: string;
  place?: StatePlace;
  /** The pull request that state starts from. */
  pull?: PullRecord;
  notices: string[];
  /** How to unblock. */
  advice: string;
  /** The command that takes --fixed-in, if that is not the one that was run. */
  rerun?: string;
}

/** Reviews a change with the working copy's settings, saves and prints the result, and gives the exit code. */
export async function reviewLocally(
  repository: LocalRepository,
  { target, view, excluded, branch, place, pull, notices, advice, rerun }: LocalChange,
  flags: LocalReviewFlags,
  session: Session,
): Promise<number> {
  const { signal, terminal } = session;
  const { format, full, dryRun } = flags;
  const { chosen } = target;
  if (chosen) terminal.tell(baseLine(branch, target, chosen));
  const { settings, models, secrets, privatePaths } = await loadReviewer(repository.root, flags, session);
  const recheck = flags.fixedIn && { paths: flags.fixedIn.map((path) => fromRoot(path, repository.root, session)) };
  const kept = place && !dryRun ? await KeptState.open(repository, place, target, pull) : undefined;
  const start = kept?.start ?? (place && (await findStart(repository, place, target, pull)));
  const request = {
    ...{ ...target, settings, full, recheck, secrets, privatePaths, excluded },
    // Two branches may hold the same merge base, and which of them was chosen says nothing about the change.
    baseRef: chosen ? "" : target.baseRef,
    predecessors: start?.predecessors,
    notices: [...notices, ...(start?.notices ?? [])],
  };
  const ports: Ports = {
    repository: view ?? repository,
    models,
    history: start && (async () => historyOf(start.state)),
    guidelineTree: (wanted) => guidelineTree(repository, wanted),
    signal,
  };
  if (dryRun) return presentEstimate(await estimate(request, ports), format, terminal);
  let result = await withProgress(terminal, (onProgress) => review(request, { ...ports, onProgress }));
  signal.throwIfAborted();

  let exitCode: number;
  try {
    const aside = await kept?.save(result, request, (joined) => {
      result = joined;
    });
    if (aside) terminal.tell(`demur: the damaged state was kept as ${plainText(aside)}`);
  } finally {
    // The review was paid for, so it is shown even when it could not be saved.
    exitCode = presentReview(result, { format, passes: passesGate(result.verdict, settings), advice, rerun }, terminal);
  }
  // The verdict stands whether or not old state can be cleared away.
  await kept?.tidy().catch(() => {});
  return exitCode;
}

/** A shell completes a path from the current folder, and a review shows it from the root. Either will do. */
function fromRoot(path: string, root: string, { directory }: Session): string {
  const onDisk = resolve(directory, path);
  return (existsSync(onDisk) ? within(root, realpathSync(onDisk)) : undefined) ?? path;
}
