import { estimatePullRequest, reviewPullRequest } from "@demur/adapters/github";
import { DemurError, plainText } from "@demur/engine";
import type { SettingsFlags } from "../local-settings.js";
import { type Format, presentEstimate, presentReview } from "../present.js";
import { withProgress } from "../progress.js";
import { pullOptions } from "../pull-options.js";
import type { Session } from "../session.js";

interface PrFlags extends SettingsFlags {
  publish?: boolean;
  full?: boolean;
  dryRun?: boolean;
  format: Format;
}

const ADVICE = "To unblock, change the cited lines, or resolve the finding's thread and run the review again.";
const PUBLICATIONS = {
  posted: "The review was posted.",
  unchanged: "Nothing was posted: the pull request already says all of this.",
  none: "Nothing was posted, so what this run spent is not recorded.",
};

export async function prCommand(target: string, flags: PrFlags, session: Session): Promise<number> {
  const { terminal, signal } = session;
  const { format, full, publish = false } = flags;
  const options = { ...(await pullOptions(target, flags, session)), full };
  if (flags.dryRun) return presentEstimate(await estimatePullRequest(options), format, terminal);

  const outcome = await withProgress(terminal, (onProgress) => reviewPullRequest({ ...options, publish, onProgress }));
  signal.throwIfAborted();
  if (outcome.kind === "closed") {
    throw new DemurError(
      `${options.repository}#${options.number} is closed, so nothing was reviewed or posted.\n` +
        "Reopen it, or leave out --publish.",
    );
  }

  const { review, passed, links, warnings, failure, publication, url } = outcome;
  const exitCode = presentReview(review, { format, passes: passed, links, advice: ADVICE }, terminal);
  for (const warning of warnings) terminal.tell(`demur: warning: ${plainText(warning)}`);
  if (failure) throw new DemurError(failure);
  terminal.tell(plainText(`${PUBLICATIONS[publication]} ${publish ? (url ?? "") : "Add --publish to post it."}`));
  return exitCode;
}
