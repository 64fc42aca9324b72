import { type History, type Memory, recall, type Subject } from "@demur/marker";
import { dismissalNotices, historyReader } from "./history.js";
import { connect, type PullOptions, withSession } from "./session.js";

export interface PullState {
  subject: Subject;
  /** The pull request's head now, which may not have been reviewed yet. */
  head: string;
  history: History;
  /** What the next run would start from. */
  memory: Memory;
  notices: string[];
}

/** Reads what earlier runs left on a pull request. Calls no model and writes nothing. */
export async function readPullState(options: PullOptions): Promise<PullState> {
  return withSession(options, await connect(options), async ({ client, pull, settings }) => {
    const history = await historyReader(client, pull, settings)();
    const { subject, head } = pull;
    return { subject, head, history, memory: recall(history, subject), notices: dismissalNotices(history, []) };
  });
}
