import type { TestRepo } from "../git/index.js";

export const REPOSITORY = "acme/shop";
export const ACTIONS_BOT = "github-actions[bot]";

export interface Authored {
  id: number;
  /** As REST spells it, so a bot's ends in "[bot]". Null for a deleted account. */
  author: string | null;
  body: string;
  /** Who edited it, oldest first. */
  editors: (string | null)[];
  /** When its body was last written, as an ISO date. */
  writtenAt: string;
}

export interface HostedReview extends Authored {
  state: "PENDING" | "COMMENTED" | "CHANGES_REQUESTED" | "APPROVED" | "DISMISSED";
  minimized?: boolean;
}

/** Where a comment is. Without `line`, it is on the whole file. */
export interface CommentPlace {
  path: string;
  line?: number;
  side?: string;
  start_line?: number;
  start_side?: string;
}

export interface HostedThread extends Authored, CommentPlace {
  review: number;
  /** Null when it is resolved but GitHub names nobody. */
  resolvedBy?: string | null;
  replies: Authored[];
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
  readonly number: number;
  /** Its old name goes on working, as on GitHub. */
  repository = REPOSITORY;
  title = "Add refunds";
  description = "";
  /** The repository's issues, by number. */
  issues = new Map<number, { title: string; body: string; transferredTo?: string }>();
  author = "ada";
  open = true;
  merged = false;
  updatedAt = new Date().toISOString();
  closedAt: string | null = null;
  /** The name that its branch goes by. Its commits are those of `feature` whatever this is. */
  headRef = "feature";
  /** The pushes to its branch that GitHub has on record, oldest first. */
  pushes: { after: string; by: string; type?: "force_push" }[] = [];
  draft = false;
  labels: string[] = [];
  baseRef = "main";
  /** Null for a deleted fork. */
  headRepository: string | null = REPOSITORY;
  /** Everyone else can only read. */
  writers = new Set(["grace"]);
  reviews: HostedReview[] = [];
  threads: HostedThread[] = [];
  /** Outside any thread. */
  comments: Authored[] = [];
  /** The ids of the comments that got one. */
  reactions: number[] = [];
  statuses: HostedStatus[] = [];
  /** The other pull requests from the same branch. */
  siblings: HostedPull[] = [];
  readonly repo: TestRepo;
  // Past 32 bits, as real ids are.
  #nextId: number;
  #seconds = 0;

  constructor(repo: TestRepo, number = 7) {
    this.repo = repo;
    this.number = number;
    this.#nextId = 2 ** 32 + (number - 7) * 2 ** 20;
    repo.git("symbolic-ref", `refs/pull/${number}/head`, "refs/heads/feature");
  }

  get head(): string {
    return this.repo.git("rev-parse", `refs/pull/${this.number}/head`);
  }

  /** From now on, its head stays where it is. */
  close(merged = false): void {
    this.repo.git("update-ref", "--no-deref", `refs/pull/${this.number}/head`, this.head);
    Object.assign(this, { open: false, merged, closedAt: this.updatedAt });
  }

  /** Opens another pull request from the same branch, with the next number. */
  addSibling(baseRef: string): HostedPull {
    const sibling = new HostedPull(this.repo, this.number + this.siblings.length + 1);
    this.siblings.push(Object.assign(sibling, { baseRef }));
    return sibling;
  }

  addReview(author: string | null, body: string, state: HostedReview["state"] = "COMMENTED"): HostedReview {
    const review = { ...this.#write(author, body), state };
    this.reviews.push(review);
    return review;
  }

  addThread(review: HostedReview, comment: CommentPlace & { body: string }): HostedThread {
    const thread = { ...comment, ...this.#write(review.author, comment.body), review: review.id, replies: [] };
    this.threads.push(thread);
    return thread;
  }

  /** A reply arrives in a review of its own, which has no body. */
  addReply(thread: HostedThread, author: string, body: string): Authored {
    this.addReview(author, "");
    const reply = this.#write(author, body);
    thread.replies.push(reply);
    return reply;
  }

  addComment(author: string, body: string): Authored {
    const comment = this.#write(author, body);
    this.comments.push(comment);
    return comment;
  }

  edit(written: Authored, editor: string, body: string): void {
    Object.assign(written, { body, editors: [...written.editors, editor], writtenAt: this.#tick() });
  }

  #write(author: string | null, body: string): Authored {
    return { id: this.#nextId++, author, body, editors: [], writtenAt: this.#tick() };
  }

  /** Each write takes a second. */
  #tick(): string {
    return new Date(Date.UTC(2026, 0, 1, 0, 0, ++this.#seconds)).toISOString();
  }
}
