import { DemurError, dismissalAdvice, type ReviewRequest, renderAnswer, sameName } from "@demur/engine";
import { type Memory, recall } from "@demur/marker";
import type { Forge, Reply } from "./forge.js";
import { type FindingThread, historyReader } from "./history.js";
import { answeredBy, answerMark, saysFixed } from "./marks.js";
import { outcomeOf, type PullReview } from "./outcome.js";
import { type RunOptions, run } from "./run.js";
import { withSession } from "./session.js";
import { skipOn } from "./skip.js";
import { LAST_ANSWER } from "./wording.js";

/** Past this, a disagreement needs a person. */
const MAX_ANSWERS = 3;

export interface ReplyOptions
  extends Omit<RunOptions, "publish" | "unasked" | "commit" | "full" | "refresh" | "recheck"> {
  /** A person's new comment in a thread. `threadId` is that of the thread's first comment, if the host tells it. */
  reply: { id: string; threadId?: string; login: string };
}

export type ReplyOutcome = PullReview | { kind: "ignored"; why: string };

/** Brings the gate up to date after a reply in one of our threads, and answers the reply if it wants an answer. */
export async function replyOn(forge: Forge, options: ReplyOptions): Promise<ReplyOutcome> {
  const { id, threadId, login } = options.reply;
  const ignored = (why: string): ReplyOutcome => ({ kind: "ignored", why });
  const pull = await forge.readPull();
  if (!pull.open) return ignored("The pull request is closed.");
  if (options.isUnprivileged?.(pull)) return ignored("A reply on a fork's pull request gets a read-only token.");
  await options.onStart?.(pull);

  return withSession(forge, pull, options, async (session) => {
    const read = historyReader(forge, pull, session.settings);
    const first = await read();
    const thread = first.threads.find((each) => each.id === threadId || each.replies.some((reply) => reply.id === id));
    if (!thread) return ignored("The comment is in no thread about one of demur's findings.");
    // Only now, as the threads can be all that shows who is a writer.
    if (!sameName(login, pull.author) && !(await forge.isWriter(login))) {
      return ignored(`${login} is not the author, and has no write access.`);
    }
    const reply = thread.replies.find((each) => each.id === id);
    // An answer that was posted with a person's token starts a run too.
    if (reply && answeredBy(reply)) return ignored("The reply is demur's own.");

    const memory = recall(first, pull.subject);
    const { settings } = session;
    const mayAnswer =
      settings.replies.enabled && !first.unreadable && !(await skipOn(forge, session, memory.marker)).skip;
    const question = mayAnswer && reply && wantsAnswer(thread, reply) ? questionIn(thread, reply, memory) : undefined;
    // The run for this head may be under way. It will see the thread, and a result from here would only race it.
    const isRecorded = memory.state === "usable" && memory.marker?.head === pull.head;
    const refreshing = { ...options, refresh: { question }, publish: isRecorded || question !== undefined };
    const ending = await run(forge, session, refreshing, { read, first });

    const { published, review } = ending;
    const latest = published?.latest.threads.find((each) => each.id === thread.id);
    if (published && review.answer && reply && latest && wantsAnswer(latest, reply)) {
      const advice = review.conceded ? [dismissalAdvice(settings.dismissal.by, thread.tag.finding.source)] : [];
      const last = answeredIn(latest).length === MAX_ANSWERS - 1 ? [LAST_ANSWER] : [];
      const body = [renderAnswer(review.answer), ...advice, ...last, answerMark(reply)].join("\n\n");
      await forge.amend({ kind: "reply", thread, body }).catch((error) => {
        if (!(error instanceof DemurError)) throw error;
        published.warnings.push(error.message);
      });
    }
    // The job stays green, so nobody would look at its summary.
    const failure = review.notices.find(({ kind }) => kind === "passes-failed");
    if (failure && !review.answer) published?.warnings.push(`The reply got no answer. ${failure.text}`);
    const outcome = await outcomeOf(forge, session, ending, refreshing);
    return isRecorded ? outcome : { ...outcome, status: undefined };
  });
}

/** The ids of the replies that got an answer. */
function answeredIn({ replies }: FindingThread): string[] {
  return replies.flatMap((each) => answeredBy(each) ?? []);
}

function wantsAnswer(thread: FindingThread, { id }: Reply): boolean {
  const answered = answeredIn(thread);
  return !thread.resolved && !saysFixed(thread) && answered.length < MAX_ANSWERS && !answered.includes(id);
}

function questionIn(
  { tag, replies }: FindingThread,
  reply: Reply,
  { findings }: Memory,
): NonNullable<ReviewRequest["refresh"]>["question"] {
  const { fingerprint } = tag.finding;
  const recalled = findings.find(({ finding }) => finding.fingerprint === fingerprint);
  if (!recalled || ["fixed", "withdrawn"].includes(recalled.finding.state) || recalled.dismissedBy) return undefined;
  const comments = replies.slice(0, replies.indexOf(reply) + 1).map((each) => {
    const answered = answeredBy(each);
    if (!answered) return { author: each.author?.login ?? "a deleted account", body: each.body };
    return { author: "demur", body: each.body.replace(answerMark({ id: answered }), "").trimEnd() };
  });
  return { fingerprint, comments };
}
