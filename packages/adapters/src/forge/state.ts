import { standingOf } from "@demur/engine";
import { type History, type Memory, recall, type Subject } from "@demur/marker";
import type { Forge } from "./forge.js";
import { dismissalNotices, historyReader, untrustedWriters } from "./history.js";
import { type SessionOptions, withSession } from "./session.js";
import { untrustedNotice } from "./wording.js";

export interface PullState {
  subject: Subject;
  /** The pull request's head now, which may not have been reviewed yet. */
  head: string;
  history: History;
  /** What the next run would start from. */
  memory: Memory;
  /** By the record, and by the threads and the settings as they are now. */
  standing: ReturnType<typeof standingOf>;
  notices: string[];
}

/** Reads what earlier runs left on a pull request. Calls no model and writes nothing. */
export async function stateOn(forge: Forge, options: SessionOptions): Promise<PullState> {
  return withSession(forge, await forge.readPull(), options, async ({ pull, settings }) => {
    const history = await historyReader(forge, pull, settings)();
    const { subject, head } = pull;
    const memory = recall(history, subject);
    // The base's settings may have changed since the review, and it is the present ones that count.
    const marker = memory.marker && { ...memory.marker, blocking: undefined };
    const standing = standingOf({ ...memory, marker }, pull, settings);
    const others = memory.state === "none" ? untrustedWriters(history, subject) : [];
    const notices = [...dismissalNotices(history, [], settings), ...others.map(untrustedNotice)];
    return { subject, head, history, memory, standing, notices };
  });
}
