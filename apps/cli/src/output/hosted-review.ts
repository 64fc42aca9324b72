import type { ClosedPull, PullReview } from "@demur/adapters/forge";
import { DemurError, plainText } from "@demur/engine";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";
import type { SettingsFlags } from "../settings/load.js";
import { type OutputFormat, presentReview } from "./review.js";

export interface HostedFlags extends SettingsFlags {
  publish?: boolean;
  status?: boolean;
  full?: boolean;
  fixedIn?: string[];
  dryRun?: boolean;
  format: OutputFormat;
}

const ADVICE = "To unblock, fix the code, or resolve the finding's thread and run the review again.";
const PUBLICATIONS = {
  posted: "The review was posted.",
  edited: "Nothing called for a new review, so the last one was brought up to date.",
  unchanged: "Nothing was posted: the last review already says all of this.",
  none: "Nothing was posted, so what this run spent is not recorded.",
};

/** Prints the review of the pull or merge request `name`, says what was posted, and gives the exit code. */
export function presentHostedReview(
  outcome: PullReview | ClosedPull,
  { name, format, publish }: Pick<HostedFlags, "format" | "publish"> & { name: string },
  { terminal, signal }: Pick<Session, "terminal" | "signal">,
): number {
  signal.throwIfAborted();
  if (outcome.kind === "closed") {
    if (outcome.passed) {
      terminal.tell(`${plainText(name)} is no longer open, so nothing was reviewed.`);
      if (format === "codequality") terminal.print("[]\n");
      return EXIT.passed;
    }
    throw new DemurError(
      `${name} is closed, so nothing was reviewed or posted.\nUnless it was merged, reopen it or leave out --publish.`,
    );
  }
  const { review, passed, links, dialect, warnings, failure, publication, url } = outcome;
  const exitCode = presentReview(review, { format, passes: passed, links, venue: dialect, advice: ADVICE }, terminal);
  for (const warning of warnings) terminal.tell(`demur: warning: ${plainText(warning)}`);
  if (failure) throw new DemurError(failure);
  const sentence = PUBLICATIONS[publication];
  terminal.tell(plainText(`${sentence} ${publish ? (url ?? "") : "Add --publish to post it."}`));
  return exitCode;
}
