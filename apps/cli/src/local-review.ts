import type { LocalRepository, Target } from "@demur/adapters/git";
import { estimate, type Ports, passesGate, plainText, type Repository, review } from "@demur/engine";
import type { FileChange } from "@demur/scope";
import { withProgress } from "./output/progress.js";
import { type Format, presentEstimate, presentReview } from "./output/review.js";
import type { Session } from "./session.js";
import { guidelineTree } from "./settings/guidelines.js";
import type { SettingsFlags } from "./settings/load.js";
import { loadReviewer } from "./settings/reviewer.js";
import { checkWritable } from "./state/file.js";
import { openState } from "./state/history.js";

export interface LocalReviewFlags extends SettingsFlags {
  full?: boolean;
  dryRun?: boolean;
  format: Format;
}

export interface LocalChange {
  target: Omit<Target, "leftOut">;
  /** What the engine reads instead of the whole repository. */
  view?: Repository;
  /** The changes that `view` leaves out. */
  excluded?: FileChange[];
  stateFile?: string;
  notices: string[];
  /** How to unblock. */
  advice: string;
}

/** Reviews a change with the working copy's settings, saves and prints the result, and gives the exit code. */
export async function reviewLocally(
  repository: LocalRepository,
  { target, view, excluded, stateFile, notices, advice }: LocalChange,
  flags: LocalReviewFlags,
  session: Session,
): Promise<number> {
  const { signal, terminal } = session;
  const { format, full, dryRun } = flags;
  const { settings, models, secrets, privatePaths } = await loadReviewer(repository.root, flags, session);
  const request = { ...target, settings, full, secrets, privatePaths, excluded, notices };
  const state = stateFile === undefined ? undefined : openState(stateFile);
  const ports: Ports = {
    repository: view ?? repository,
    models,
    history: state?.history,
    guidelineTree: (wanted) => guidelineTree(repository, wanted),
    signal,
  };
  try {
    if (dryRun) return presentEstimate(await estimate(request, ports), format, terminal);
    if (stateFile) await checkWritable(stateFile);
    const result = await withProgress(terminal, (onProgress) => review(request, { ...ports, onProgress }));
    signal.throwIfAborted();
    let exitCode: number;
    try {
      const aside = await state?.save(result.marker);
      if (aside) terminal.tell(`demur: the damaged state was kept as ${plainText(aside)}`);
    } finally {
      // The review was paid for, so it is shown even when it could not be saved.
      exitCode = presentReview(result, { format, passes: passesGate(result.verdict, settings), advice }, terminal);
    }
    return exitCode;
  } finally {
    await state?.close();
  }
}
