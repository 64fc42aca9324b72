import { type Finding, isOpen, type Settings } from "@demur/engine";
import { decodeTag, type History, type PastThread } from "@demur/marker";
import type { Client } from "./client.js";
import { dismissalJudge } from "./dismissal.js";
import { asFailure } from "./failure.js";
import type { Pull } from "./pull.js";
import { listReviews, type PostedReview } from "./reviews.js";
import { listComments, listThreads, type Thread } from "./threads.js";

/** One reading of what earlier runs left on a pull request. */
export interface Snapshot extends History {
  reviews: PostedReview[];
  /** Why resolution could not be read, if it could not. */
  unreadable?: string;
  /** By thread URL: why resolving it dismissed nothing. */
  refusals: Map<string, string>;
}

export function historyReader(client: Client, pull: Pull, settings: Settings): () => Promise<Snapshot> {
  const { subject } = pull;
  const { trusted } = settings.state;
  const judge = dismissalJudge(client, pull, settings.dismissal.by);

  async function readThreads(): Promise<{ found: Thread[]; unreadable?: string }> {
    try {
      return { found: await listThreads(client, subject, trusted) };
    } catch (error) {
      const unreadable = asFailure(error).cause.detail;
      // Going on without the tags would repeat every comment, and could lose findings whose marker is damaged.
      return { found: await listComments(client, subject, trusted), unreadable };
    }
  }

  return async () => {
    // In this order, a review that lands between the two requests cannot seem to have lost its threads.
    const reviews = await listReviews(client, subject, trusted);
    const { found, unreadable } = await readThreads();
    const threads: PastThread[] = [];
    const refusals = new Map<string, string>();
    for (const { resolved, ...thread } of found) {
      const ruling = resolved && decodeTag(thread.body) ? await judge(resolved.by) : undefined;
      if (ruling?.kind === "refused") refusals.set(thread.url, ruling.why);
      threads.push(ruling?.kind === "dismissed" ? { ...thread, dismissedBy: ruling.by } : thread);
    }
    return { reviews, threads, unreadable, refusals };
  };
}

/** Tells people who resolved a thread, and find its finding still open, why that is. */
export function dismissalNotices({ unreadable, refusals }: Snapshot, findings: readonly Finding[]): string[] {
  if (unreadable !== undefined) {
    return [
      `Whether threads are resolved could not be read (${unreadable}), so nothing counts as dismissed in this run.`,
    ];
  }
  return findings.filter(isOpen).flatMap(({ path, start, thread }) => {
    const why = refusals.get(thread?.url ?? "");
    return why ? [`The finding at ${path}:${start} still counts: its thread was resolved, but ${why}.`] : [];
  });
}
