import { isOpen, type Review } from "@demur/engine";
import { encodeMarker, encodeTag, type History, type PastReview, type PastThread } from "@demur/marker";
import type { Step } from "./branch.js";
import { flawIn } from "./model.js";
import type { Random } from "./random.js";

export interface PostedReview extends PastReview {
  damaged?: boolean;
}

export interface Thread extends PastThread {
  fingerprint: string;
  flaw: number;
  review: PostedReview;
  place: { path: string; start: number };
}

const DAMAGE: Record<string, (body: string) => Partial<PastReview>> = {
  "edited by someone else": () => ({ tampered: true }),
  "marker removed": () => ({ body: "Approved.", tampered: true }),
  "cut short": (body) => ({ body: body.slice(0, -20) }),
  garbled: (body) => ({ body: body.replace(/(v1 .{12})./, "$1--") }),
  "of a newer format": (body) => ({ body: body.replace(":v1 ", ":v2 ") }),
};

/** What a host keeps between runs, and what people do to it. */
export class PullRequest implements History {
  readonly reviews: PostedReview[] = [];
  threads: Thread[] = [];

  /** Like the GitHub adapter, posts nothing when there is no news, and opens the threads that are missing. */
  publish({ findings, marker, stateChanged, verdict, previousVerdict }: Review): PostedReview | undefined {
    const bare = findings.filter((each) => isOpen(each) && !each.thread && (each.blocking || each.status === "new"));
    if (!stateChanged && verdict === previousVerdict && bare.length === 0) return undefined;

    const review = { body: `A review.\n\n${encodeMarker(marker)}`, tampered: false };
    this.reviews.push(review);
    const { subject, head, spend } = marker;
    for (const finding of marker.findings) {
      const { fingerprint, message } = finding;
      if (!bare.some((each) => each.fingerprint === fingerprint)) continue;
      const body = `${message}\n\n${encodeTag({ subject, head, totalUsd: spend.totalUsd, finding })}`;
      this.threads.push({ body, tampered: false, fingerprint, flaw: flawIn(message), review, place: finding });
    }
    return review;
  }

  meddle(random: Random): Step[] {
    const steps: Step[] = [];
    const toThread = (kind: string, probability: number, among: Thread[], act: (thread: Thread) => void): void => {
      const thread = random.chance(probability) && random.pick(among);
      if (!thread) return;
      act(thread);
      steps.push({ kind, detail: thread.fingerprint });
    };
    const resolved = this.threads.filter(({ dismissedBy }) => dismissedBy);
    const unresolved = this.threads.filter(({ dismissedBy }) => !dismissedBy);
    toThread("reopen a thread", 0.35, resolved, (thread) => Object.assign(thread, { dismissedBy: undefined }));
    toThread("resolve a thread", 0.13, unresolved, (thread) => Object.assign(thread, { dismissedBy: "maintainer" }));
    toThread("delete a thread", 0.04, this.threads, (thread) => {
      this.threads = this.threads.filter((each) => each !== thread);
    });

    const damage = this.reviews.length > 0 && random.chance(0.15) && random.pick(Object.entries(DAMAGE));
    if (!damage) return steps;
    const [detail, spoil] = damage;
    const all = random.chance(0.25);
    for (const review of this.reviews.slice(all ? 0 : -1)) {
      if (!review.damaged) Object.assign(review, spoil(review.body), { damaged: true });
    }
    return [...steps, { kind: all ? "damage every marker" : "damage the newest marker", detail }];
  }
}
