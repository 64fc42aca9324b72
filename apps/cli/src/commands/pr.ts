import { estimateOn, finishStatus, NO_STATUS, type Pull, reviewOn, statusReporter } from "@demur/adapters/forge";
import { DemurError, renderText } from "@demur/engine";
import { openRequest, type RequestKind } from "../hosted/open.js";
import { mendable } from "../output/failure.js";
import { type HostedFlags, presentHostedReview } from "../output/hosted-review.js";
import { withProgress } from "../output/progress.js";
import { presentEstimate } from "../output/review.js";
import type { Session } from "../session.js";

export function prCommand(target: string, flags: HostedFlags, session: Session): Promise<number> {
  return reviewRequest(target, flags, session, "pull");
}

export function mrCommand(target: string | undefined, flags: HostedFlags, session: Session): Promise<number> {
  return reviewRequest(target, flags, session, "merge");
}

async function reviewRequest(
  target: string | undefined,
  flags: HostedFlags,
  session: Session,
  kind: RequestKind,
): Promise<number> {
  const { terminal } = session;
  const { format, full, fixedIn, publish = false, status: setsStatus } = flags;
  if (setsStatus && !publish) {
    throw new DemurError("--status writes to the pull request, so it needs --publish.\nAdd that, or leave both out.");
  }
  const { forge, name, ...opened } = await openRequest(target, kind, flags, session);
  const options = { ...opened.options, full, recheck: fixedIn && { paths: fixedIn } };
  if (flags.dryRun) return presentEstimate(await estimateOn(forge, options), format, terminal);

  const status = setsStatus && forge.statuses ? statusReporter(forge.statuses) : NO_STATUS;
  // An earlier green status must not outlast a run that dies.
  const onStart = (pull: Pull): Promise<void> => status.begin(pull.head);
  // A run that sets the status is the gate, so `[skip]` applies as it does to a job's.
  const unasked = setsStatus && !full ? {} : undefined;
  try {
    const outcome = await withProgress(terminal, (onProgress) =>
      reviewOn(forge, { ...options, publish, setsStatus, unasked, onStart, onProgress }),
    );
    const reviewed = outcome.kind === "reviewed" ? outcome : undefined;
    // This report goes to a file, and whoever opens a failed job's log should see why it failed.
    if (reviewed && format === "codequality") terminal.tell(renderText(reviewed.review, terminal.style).trimEnd());
    if (reviewed?.status) {
      const result = { ...reviewed.status, sha: reviewed.review.scope.head };
      // The review is printed even if its status is refused.
      await finishStatus(status, result, forge, options).catch((error) => {
        const { message } = mendable(error);
        reviewed.failure ??= message;
      });
    }
    return presentHostedReview(outcome, { name, format, publish }, session);
  } catch (error) {
    await status.abandon("The run failed");
    throw error;
  }
}
