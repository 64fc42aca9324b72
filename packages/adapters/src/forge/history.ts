import { type Finding, isOpen, objectionToDismissal, type Settings, sameName } from "@demur/engine";
import {
  belongsTo,
  decodeMarker,
  decodeTag,
  type Marker,
  type PastThread,
  recall,
  type Subject,
  type Tag,
} from "@demur/marker";
import { asForgeFailure, type Conversation, type Forge, type PostedReview, type Pull, type Thread } from "./forge.js";
import { answeredBy, saysFixed } from "./marks.js";

const WHO_DISMISSES: Record<Settings["dismissal"]["by"], string> = {
  anyone: "a person",
  writers: "someone with write access",
  "not-author": "someone other than the author",
};

export interface FindingThread extends Thread, Omit<PastThread, "url"> {
  tag: Tag;
  /** Why resolving it dismissed nothing. */
  objection?: string;
}

/** One reading of the conversation: the threads are our findings', with each resolution judged. */
export interface Snapshot extends Conversation {
  threads: FindingThread[];
}

export function historyReader(
  forge: Pick<Forge, "readConversation" | "isWriter">,
  { subject, author }: Pick<Pull, "subject" | "author">,
  settings: Pick<Settings, "state" | "dismissal">,
): () => Promise<Snapshot> {
  const lookUps = new Map<string, Promise<boolean>>();
  const isWriter = (login: string): Promise<boolean> => {
    const lookUp = lookUps.get(login) ?? forge.isWriter(login);
    lookUps.set(login, lookUp);
    return lookUp;
  };

  async function judge(thread: FindingThread): Promise<FindingThread> {
    // We resolve the threads of fixed findings, and under a person's token that looks like the person's doing.
    if (!thread.resolved || saysFixed(thread)) return thread;
    const { by } = thread.resolved;
    const objection = await objectionToDismissal(by, { rule: settings.dismissal.by, author, isWriter }).catch(
      (error) => `whether ${by?.login} has write access could not be read (${asForgeFailure(error).detail})`,
    );
    if (objection || !by) return { ...thread, objection };
    const said = repliesOfPeople(thread).findLast(({ login }) => sameName(by.login, login));
    return { ...thread, dismissedBy: by.login, reason: said?.body };
  }

  return async () => {
    const conversation = await forge.readConversation(settings.state.trusted);
    const tagged = conversation.threads.flatMap((thread) => {
      const tag = decodeTag(thread.body);
      return tag && belongsTo(tag.subject, subject) ? [{ ...thread, tag }] : [];
    });
    return { ...conversation, threads: await Promise.all(tagged.map(judge)) };
  };
}

/** Without bots' replies, and answers that were posted under a person's token. */
export function repliesOfPeople({ replies }: Pick<Thread, "replies">): { login: string; body: string }[] {
  return replies.flatMap((reply) => {
    const { author, body } = reply;
    return author && !author.isBot && !answeredBy(reply) ? { login: author.login, body } : [];
  });
}

/** The newest good marker. Threads have no say in that, so their tags are not decoded. */
export function lastMarker({ reviews }: Pick<Conversation, "reviews">, subject: Subject): Marker | undefined {
  return recall({ reviews, threads: [] }, subject).marker;
}

/** A finding's newest thread. */
export function threadOf(
  { thread }: Pick<Finding, "thread">,
  threads: readonly FindingThread[],
): FindingThread | undefined {
  return thread && threads.find(({ url }) => url === thread.url);
}

/** Tells people who resolved a thread, and find its finding still open, why that is. */
export function dismissalNotices(
  { unreadable, threads }: Snapshot,
  findings: readonly Finding[],
  { dismissal }: Pick<Settings, "dismissal">,
): string[] {
  if (unreadable !== undefined) {
    return [
      `Whether threads are resolved could not be read (${unreadable}), so nothing counts as dismissed in this run.`,
    ];
  }
  return findings.filter(isOpen).flatMap((finding) => {
    const why = threadOf(finding, threads)?.objection;
    const place = `${finding.path}:${finding.start}`;
    const remedy = `To dismiss it, ${WHO_DISMISSES[dismissal.by]} has to unresolve the thread and resolve it again.`;
    return why ? [`The finding at ${place} still counts: its thread was resolved, but ${why}. ${remedy}`] : [];
  });
}

/** The logins that wrote state for this pull request, and are not trusted. */
export function untrustedWriters({ untrusted }: Pick<Conversation, "untrusted">, subject: Subject): string[] {
  const others = [...(untrusted ?? [])].filter(([, body]) => isOurs({ body, byBot: false, tampered: false }, subject));
  return others.map(([login]) => login);
}

/** A trusted identity also writes reviews of its own: another workflow's, or those of the person whose token this is. */
export function isOurs(review: Pick<PostedReview, "body" | "byBot" | "tampered">, subject: Subject): boolean {
  const decoded = decodeMarker(review.body);
  if (decoded.kind === "absent" || decoded.kind === "malformed") {
    return review.byBot && (review.tampered || decoded.kind === "malformed");
  }
  return belongsTo(decoded.kind === "found" ? decoded.marker.subject : decoded.overflow.subject, subject);
}
