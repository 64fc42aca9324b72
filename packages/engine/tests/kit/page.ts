import { encodeTag, type Fitted, fitMarker, type History, type PastReview, type PastThread } from "@demur/marker";
import { isOpen, type Review } from "../../src/index.js";

export interface PageThread extends PastThread {
  id: number;
  fingerprint: string;
  message: string;
}

/** What can happen to a review's body. */
export const DAMAGE = {
  "edited by someone else": (): Partial<PastReview> => ({ tampered: true }),
  removed: (): Partial<PastReview> => ({ body: "Approved.", tampered: true }),
  "cut short": (body: string): Partial<PastReview> => ({ body: body.slice(0, -20) }),
  garbled: (body: string): Partial<PastReview> => ({ body: body.replace(/(:v\d+ .{12})./, "$1--") }),
  "of a newer format": (body: string): Partial<PastReview> => ({ body: body.replace(/:v\d+ /, ":v99 ") }),
};

/** What a host keeps between runs. */
export class Page {
  reviews: PastReview[] = [];
  threads: PageThread[] = [];
  /** Lower it to have markers pruned, or overflow. */
  markerBytes = 60_000;
  threadsPerReview = 25;
  /** Set it to hide which threads are resolved. */
  unreadable: string | undefined;
  #opened = 0;

  /** A copy, since a host's answer does not change once it is given. */
  history(): History {
    const { unreadable } = this;
    const threads = this.threads.map((each) => (unreadable ? { ...each, dismissedBy: undefined } : { ...each }));
    return { reviews: this.reviews.map((each) => ({ ...each })), threads, unreadable };
  }

  /** Posts the marker, and opens a thread for each new finding and each blocking one that has none. */
  publish({ marker, findings }: Review): Fitted {
    const { subject, head, spend, blocking = [] } = marker;
    const fitted = fitMarker(marker, { maxBytes: this.markerBytes, blocking });
    this.reviews.push({ body: fitted.text, tampered: false });
    const bare = findings.filter((each) => isOpen(each) && !each.thread && (each.blocking || each.status === "new"));
    const leavesOut = bare.slice(this.threadsPerReview).some((each) => each.blocking);
    const blockers = leavesOut ? findings.filter((each) => isOpen(each) && each.blocking).length : undefined;
    for (const { fingerprint, message } of bare.slice(0, this.threadsPerReview)) {
      const finding = marker.findings.find((each) => each.fingerprint === fingerprint);
      if (!finding) throw new Error(`The marker lacks the open finding "${message}".`);
      const body = encodeTag({ subject, head, totalUsd: spend.totalUsd, finding, blockers });
      this.threads.push({ id: ++this.#opened, body, tampered: false, fingerprint, message });
    }
    return fitted;
  }

  /** The newest thread of the finding with this message, or the newest of all. */
  thread(message?: string): PageThread {
    const thread = this.threads.findLast((each) => message === undefined || each.message === message);
    if (!thread) throw new Error(`There is no thread for "${message}".`);
    return thread;
  }

  damage(how: keyof typeof DAMAGE, review: PastReview | undefined = this.reviews.at(-1)): void {
    if (!review) throw new Error("There is no review to damage.");
    Object.assign(review, DAMAGE[how](review.body));
  }
}
