import type { Patch } from "@demur/scope";
import type { Draft, Posting, ThreadDraft } from "../../forge/forge.js";
import type { Patience } from "../../forge/patience.js";
import { asFailure, type RequestFailure } from "../../forge/request-failure.js";
import type { DiffRefs } from "../read/merge-request.js";
import type { NoteWriter } from "./notes.js";
import { positionOf } from "./position.js";

export interface PostTarget extends Pick<Patience, "waitOut"> {
  writer: Pick<NoteWriter, "addNote" | "addDiscussion">;
  /** Without them, no thread has a position: GitLab stores a broken note for a position with wrong ones. */
  diffRefs?: DiffRefs;
  urlOf(noteId: number): string;
  /** Whether a discussion has appeared that ends with this tag. */
  hasArrived(tag: string): Promise<boolean>;
}

/** Each post stands alone, so the marker goes last: a run that is cut short leaves threads, whose tags are enough. */
export async function post(draft: Draft, to: PostTarget): Promise<Posting> {
  const failures = await openThreads(draft, to);
  const notices = failures.slice(0, 1).map(({ detail }) => refusalNotice(failures.length, detail));
  if (draft.onlyForThreads && failures.length === draft.threads.length) return { kind: "needless", notices };

  for (let attempt = 1; ; attempt++) {
    try {
      const { id } = await to.writer.addNote(draft.body(notices));
      return { kind: "posted", url: to.urlOf(id), notices, warnings: [] };
    } catch (error) {
      const failure = asFailure(error);
      const isWorthRepeating = await to.waitOut(failure, attempt);
      // The note may be there despite the error, and another run may have posted during the wait.
      const outcome = isWorthRepeating || failure.cause.kind === "unclear" ? await draft.lookBack() : undefined;
      if (outcome) return outcome.kind === "posted" ? { ...outcome, notices } : outcome;
      if (!isWorthRepeating) throw failure;
    }
  }
}

/** Gives a failure for each thread that is missing. */
async function openThreads({ threads, patches }: Draft, to: PostTarget): Promise<RequestFailure[]> {
  const byPath = new Map(patches.map((patch) => [patch.path, patch]));
  const failures: RequestFailure[] = [];
  for (const thread of threads) {
    const last = failures.at(-1);
    // Only a rejection is about one thread. Any other failure would meet the rest too.
    const failure =
      last && last.cause.kind !== "invalid" ? last : await openThread(thread, byPath.get(thread.finding.path), to);
    if (failure) failures.push(failure);
  }
  return failures;
}

async function openThread(
  thread: ThreadDraft,
  patch: Patch | undefined,
  to: PostTarget,
): Promise<RequestFailure | undefined> {
  const line = patch && positionOf(patch, thread.finding.start);
  let position = line && to.diffRefs && { ...to.diffRefs, ...line };
  for (let attempt = 1; ; attempt++) {
    const body = thread.body(position?.new_line !== undefined);
    const failure = await to.writer.addDiscussion(body, position).catch(asFailure);
    if (!failure) return undefined;
    const { kind } = failure.cause;
    const isWorthRepeating = await to.waitOut(failure, attempt);
    if (kind === "unclear" && (await to.hasArrived(body.slice(body.lastIndexOf("<!--"))))) return undefined;
    // A position that GitLab cannot place may also come back as a server error, so one that fails twice is given up.
    if (position && (kind === "invalid" || (kind === "unclear" && attempt > 1))) position = undefined;
    else if (!isWorthRepeating) return failure;
  }
}

function refusalNotice(count: number, detail: string): string {
  const threads = count === 1 ? "1 thread" : `${count} threads`;
  return `GitLab did not take ${threads} (${detail}). Blocking findings count meanwhile, and get theirs on the next run.`;
}
