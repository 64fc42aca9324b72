import { estimateMergeRequest, reviewMergeRequest } from "@demur/adapters/gitlab";
import { renderText } from "@demur/engine";
import { type HostedFlags, presentHostedReview } from "../output/hosted-review.js";
import { withProgress } from "../output/progress.js";
import { presentEstimate } from "../output/review.js";
import type { Session } from "../session.js";
import { mergeRequestOptions } from "../settings/merge-request-options.js";

export async function mrCommand(target: string | undefined, flags: HostedFlags, session: Session): Promise<number> {
  const { terminal } = session;
  const { format, full, fixedIn, publish = false } = flags;
  const options = {
    ...(await mergeRequestOptions(target, flags, session)),
    full,
    recheck: fixedIn && { paths: fixedIn },
  };
  if (flags.dryRun) return presentEstimate(await estimateMergeRequest(options), format, terminal);

  const outcome = await withProgress(terminal, (onProgress) => reviewMergeRequest({ ...options, publish, onProgress }));
  // This report goes to a file, and whoever opens a failed job's log should see why it failed.
  if (format === "codequality" && outcome.kind === "reviewed")
    terminal.tell(renderText(outcome.review, terminal.style).trimEnd());
  return presentHostedReview(outcome, { name: `${options.project}!${options.number}`, format, publish }, session);
}
