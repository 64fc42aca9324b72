import { type Dialect, PLAIN_DIALECT } from "../forge/dialect.js";
import { FOLD_BYTES } from "../forge/fold.js";

/** How far below its own line a suggestion can reach. */
const SUGGESTION_REACH = 100;

export const DIALECT: Dialect = {
  ...PLAIN_DIALECT,
  maxBodyBytes: PLAIN_DIALECT.maxBodyBytes - FOLD_BYTES,
  // Well below the 60 new notes a minute that GitLab.com allows.
  maxThreads: 25,
  toUnblock:
    "push a fix. If a finding is wrong, say why in its thread, resolve that, and retry the job: " +
    "comments start no pipeline.",
  toRecheck: "a Developer can comment `/demur recheck PATH`, naming the files that hold the fix, and retry the job.",
  toFinish: (lackedMoney) =>
    "fix the cause, and retry the job. Before that, a Developer can comment" +
    `${lackedMoney ? " `/demur budget USD` to raise the cap or" : ""}, unless they are the author, ` +
    "`/demur waive` to accept these files unread.",
  inThread: "Push a fix, or say why it is wrong, resolve this thread and retry the job.",
  // A comment stands on the first of the cited lines.
  suggestionFence: (lines) => (lines - 1 <= SUGGESTION_REACH ? `suggestion:-0+${lines - 1}` : undefined),
  toReviewNow: "To have it reviewed now, a Developer can comment /demur and retry the job.",
  toObey: "The next run obeys each once, so retry the job.",
};
