import { ON_ANY_HOST, type Venue } from "@demur/engine";
import { MAX_BODY_BYTES } from "@demur/marker";

/** A host's limits, and every sentence that depends on how it works. */
export interface Dialect extends Venue {
  /** Of a review or a comment, in UTF-8. */
  maxBodyBytes: number;
  /** How many threads one review may open. */
  maxThreads: number;
  /** How to have a skipped pull request reviewed. */
  toReviewNow: string;
  /** Follows the list of commands, where those wait on the page. */
  toObey: string;
  /** What to do when a request for changes cannot be withdrawn. */
  toWithdraw: string;
  /** For runs that are denied secrets and write access by design. */
  unprivileged: {
    hasNoKey: string;
    /** How to let one post, unless it is a fork's. */
    toPost: string;
    /** Why a fork's may lack the settings of earlier runs, and what to do. */
    lacksSettings: string;
  };
}

/** True of any host. Spread it, and replace what yours can say better. */
export const PLAIN_DIALECT: Dialect = {
  ...ON_ANY_HOST,
  maxBodyBytes: MAX_BODY_BYTES,
  maxThreads: 25,
  suggestionFence: undefined,
  toReviewNow: "Someone with write access can have it reviewed now.",
  toObey: "The next run obeys each once.",
  toWithdraw: "Set gate.request_changes = false to leave blocking to the check alone.",
  unprivileged: {
    hasNoKey: "This run is given no key.",
    toPost: "To have it posted, use a token that may write.",
    lacksSettings: "Run again with the settings that it was blocked under.",
  },
};

export const RECHECK_COMMAND =
  "someone with write access can comment `/demur recheck PATH`, naming the files that hold the fix.";

/** What a comment can do about unread files, as the end of a sentence. */
export function unreadCommands(lackedMoney: boolean): string {
  const budget = lackedMoney ? ", `/demur budget USD` to raise the cap" : "";
  return `\`/demur\` to review${budget}, or \`/demur waive\` to accept these files unread`;
}
