import type { TestRepo } from "../git/index.js";

export const REPOSITORY = "acme/shop";
export const ACTIONS_BOT = "github-actions[bot]";

export interface Written {
  id: number;
  /** As REST spells it, so a bot's ends in "[bot]". Null for a deleted account. */
  author: string | null;
  body: string;
  /** Who edited it, oldest first. */
  editors: (string | null)[];
}

export interface HostedReview extends Written {
  state: "PENDING" | "COMMENTED" | "CHANGES_REQUESTED" | "APPROVED" | "DISMISSED";
}

/** Where a comment is. Without `line`, it is on the whole file. */
export interface Place {
  path: string;
  line?: number;
  side?: string;
  start_line?: number;
  start_side?: string;
}

export interface HostedThread extends Written, Place {
  review: number;
  /** Null when it is resolved but GitHub names nobody. */
  resolvedBy?: string | null;
}

export interface HostedStatus {
  sha: string;
  context: string;
  state: string;
  description?: string;
  target_url?: string;
}

/** One pull request, from the branch `feature` of a real repository. Tests change its fields as people would. */
export class HostedPull {
  readonly number = 7;
  title = "Add refunds";
  description = "";
  author = "ada";
  open = true;
  baseRef = "main";
  /** Null for a deleted fork. */
  headRepository: string | null = REPOSITORY;
  /** Everyone else can only read. */
  writers = new Set(["grace"]);
  reviews: HostedReview[] = [];
  threads: HostedThread[] = [];
  statuses: HostedStatus[] = [];
  readonly repo: TestRepo;
  // Past 32 bits, as real ids are.
  #nextId = 2 ** 32;

  constructor(repo: TestRepo) {
    this.repo = repo;
    repo.git("symbolic-ref", `refs/pull/${this.number}/head`, "refs/heads/feature");
  }

  get head(): string {
    return this.repo.git("rev-parse", "refs/heads/feature");
  }

  addReview(author: string | null, body: string, state: HostedReview["state"] = "COMMENTED"): HostedReview {
    const review = { id: this.#nextId++, author, body, editors: [], state };
    this.reviews.push(review);
    return review;
  }

  addThread(review: HostedReview, comment: Place & { body: string }): HostedThread {
    const thread = { ...comment, id: this.#nextId++, author: review.author, editors: [], review: review.id };
    this.threads.push(thread);
    return thread;
  }
}
