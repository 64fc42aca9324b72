import { estimatePullRequest, reviewPullRequest } from "@demur/adapters/github";
import { type HostedFlags, presentHostedReview } from "../output/hosted-review.js";
import { withProgress } from "../output/progress.js";
import { presentEstimate } from "../output/review.js";
import type { Session } from "../session.js";
import { pullOptions } from "../settings/pull-options.js";

export async function prCommand(target: string, flags: HostedFlags, session: Session): Promise<number> {
  const { terminal } = session;
  const { format, full, fixedIn, publish = false } = flags;
  const options = { ...(await pullOptions(target, flags, session)), full, recheck: fixedIn && { paths: fixedIn } };
  if (flags.dryRun) return presentEstimate(await estimatePullRequest(options), format, terminal);

  const outcome = await withProgress(terminal, (onProgress) => reviewPullRequest({ ...options, publish, onProgress }));
  return presentHostedReview(outcome, { name: `${options.repository}#${options.number}`, format, publish }, session);
}
