import { type CommitState, DemurError, type Finding, type Links } from "@demur/engine";
import type { PastReview, Subject } from "@demur/marker";
import type { Patch } from "@demur/scope";
import type { Dialect } from "./dialect.js";

/** One pull request on one host. A member that the host refuses throws a `ForgeFailure`. */
export interface Forge {
  dialect: Dialect;
  readPull(): Promise<Pull>;
  remoteOf(pull: Pull): Remote;
  /** Only what the token's own identity or one of `trusted` began. It throws rather than return a part. */
  readConversation(trusted: readonly string[]): Promise<Conversation>;
  isWriter(login: string): Promise<boolean>;
  /** On a host where not every writer may merge, whether this one may. */
  isMaintainer?(login: string): Promise<boolean>;
  /** Posts a new review exactly once, and opens its threads. */
  post(draft: Draft): Promise<Posting>;
  /** Changes something that is already there. A kind that the host has no use for does nothing. */
  amend(amendment: Amendment): Promise<void>;
  /** The other open pull requests with this head, on a host where a result belongs to the commit. */
  siblingsAt?(head: string): Promise<{ forge: ForgeReader; pull: Pull }[]>;
  /** Other pull requests that have ended, and had this one's head or its branch. Newest first. */
  endedLike?(pull: Pull): Promise<EndedPull[]>;
  /** The users that earlier tokens acted as here, on a host where a new token is a new user. */
  formerLogins?(): Promise<string[]>;
  /** The latest pushes to its branch, newest first, on a host that keeps a record of them. */
  pushesTo?(pull: Pull): Promise<BranchPush[]>;
  issues?: IssueTracker;
  statuses?: StatusBoard;
  /** Throws if the token could not publish. It is asked before any model is paid. */
  checkWriting?(needs: { setsStatus?: boolean }): Promise<void>;
  /** Shows whoever wrote a command that it was seen, and posts `answer` beneath it if there is one. */
  acknowledge?(comment: { commentId?: number; answer?: string }): Promise<void>;
  /** What the host's CI says of the job that this is, where that job is this pull request's own. */
  job?: { commit?: string; unasked: { pusher?: string } };
}

/** The issues of the pull request's own repository. */
export interface IssueTracker {
  /** Matches each phrase that closes issues, from its verb to its last reference. It has the `g` flag. */
  closing: RegExp;
  /**
   * Undefined for what no model may be shown: a confidential issue, one that went to another repository, or a pull
   * request. It is tried once, which leaves the time for waiting to the requests that a review cannot do without.
   */
  read(number: number): Promise<{ title: string; body: string } | undefined>;
}

export interface BranchPush {
  head: string;
  by?: string;
  /** It kept the commits that the branch had. */
  isOnTop: boolean;
}

/** As much as it takes to learn what is on record. */
export type ForgeReader = Pick<Forge, "readConversation" | "isWriter" | "formerLogins">;

export interface EndedPull extends Pick<Pull, "subject" | "author" | "head" | "baseRef" | "merged"> {
  /** As the host writes it within the repository: "#7". */
  name: string;
  forge: ForgeReader;
}

export interface CommitStatus {
  sha: string;
  state: CommitState;
  description: string;
  /** Where "Details" leads. */
  url?: string;
}

export const STATUS_NAME = "demur";

/** The commit statuses of that name. */
export interface StatusBoard {
  /** The pull request's page. */
  url: string;
  /** Newest first. */
  list(sha: string): Promise<Omit<CommitStatus, "sha">[]>;
  /**
   * `isWanted` is asked before each attempt, as a retry can come late. `signal` stands in for the forge's own. A host
   * that numbers statuses answers true if none was set between the last `list` and this one.
   */
  set(status: CommitStatus, how?: { isWanted?(): Promise<boolean>; signal?: AbortSignal }): Promise<unknown>;
}

/** A pull request as it stands now. */
export interface Pull {
  subject: Subject;
  open: boolean;
  merged: boolean;
  title: string;
  description: string;
  /** Absent when the account was deleted. */
  author?: string;
  head: string;
  /** Where the head is pushed to. `repository` is the host's name or id for it, and absent once it is deleted. */
  source: { repository?: string; branch: string };
  baseRef: string;
  /** A deleted fork is still a fork. */
  fork: boolean;
  draft: boolean;
  labels: readonly string[];
  /** As the host writes it, where that is not `owner/name#7`. */
  name?: string;
}

export interface Remote {
  url: string;
  token: string;
  /** What git is given instead, if it cannot fetch with `token`. */
  standby?: { user: string; token: string };
  /** The ref that holds the pull request's head, where that is not `refs/pull/NUMBER/head`. */
  headRef?: string;
  /** What to do when git's server refuses the token. */
  tokenAdvice?: string;
  links: Links;
}

/** What earlier runs left on a pull request, oldest first. */
export interface Conversation {
  /** Where the pull request stood at that moment, if the host tells that in the same answer. */
  position?: Pick<Pull, "head" | "baseRef">;
  reviews: PostedReview[];
  threads: Thread[];
  /** Anyone's comments that are addressed to demur, on a host where a comment may start no run. */
  commands?: CommandComment[];
  /** By login, the newest review with a marker of each author who is not trusted. It only tells whom to name. */
  untrusted?: Map<string, string>;
  /** Why resolution could not be read, if it could not. */
  unreadable?: string;
}

/** It is as its author wrote it. */
export interface CommandComment {
  /** A later comment has a higher one. */
  id: number;
  author: Person;
  body: string;
  createdAt: Date;
}

export interface PostedReview extends PastReview {
  id: string;
  url: string;
  byBot: boolean;
  /** This token can replace its body without that looking like damage. */
  editable: boolean;
  /** Hidden as outdated. */
  folded?: boolean;
  /** When its body was last written, in milliseconds by the host's clock. */
  writtenAt?: number;
}

export interface Person {
  login: string;
  isBot: boolean;
}

export interface Thread {
  id: string;
  /** Unique among the threads. */
  url: string;
  /** Of its first comment, as are `tampered` and `editable`. */
  body: string;
  tampered: boolean;
  editable: boolean;
  /** The id of the review that it came with, on a host where hiding that review may hide it too. */
  reviewId?: string;
  /** This token may resolve it, or reopen it if it is resolved. */
  resolvable: boolean;
  /** Present once it is resolved. `by` is absent when the host did it, or does not say who did. */
  resolved?: { by?: Person };
  /** The newest ones, oldest first. */
  replies: Reply[];
}

export interface Reply {
  id: string;
  author?: Person;
  body: string;
  /** Written by the token's own identity or a trusted one. */
  trusted: boolean;
}

export interface Draft {
  pull: Pull;
  /** Request changes, where the host can. */
  requestsChanges: boolean;
  /** How the body ends, which is also how a run recognises its own review. */
  marker: string;
  /** The whole body, with any notices of the host's own about the posting. */
  body(notices?: readonly string[]): string;
  threads: readonly ThreadDraft[];
  /** Its threads are its only news, so it need not be posted if none of them can be opened. */
  onlyForThreads: boolean;
  /** The diff from the merge base to the head, and a file as it is stored on either side of it. */
  patches: readonly Patch[];
  readBytes(side: "before" | "after", path: string): Promise<Uint8Array | undefined>;
  /** Reads the pull request again after a failure: is the review there, or should it no longer be sent? */
  lookBack(): Promise<Posting | undefined>;
}

export interface ThreadDraft {
  finding: Finding;
  /** With its tag. `exact` says that a suggestion offered at its place would replace just the cited lines. */
  body(exact: boolean): string;
}

export type Posting =
  /** `notices` went into the body. `warnings` are the lesser steps that failed. */
  | { kind: "posted"; url?: string; notices: string[]; warnings: string[] }
  /** It was only for its threads, and none could be opened. */
  | { kind: "needless"; notices: string[] }
  /** The review no longer describes the pull request. `why` is a sentence without its full stop. */
  | { kind: "superseded"; why: string }
  /** Another run wrote first, so this review would hide that one's marker. */
  | { kind: "overtaken" };

export type Amendment =
  /** Its marker has to take the place of the old one, if need be through a new review that says little. */
  | { kind: "edit-review"; review: PostedReview; body: string }
  | { kind: "fold-review"; review: PostedReview }
  | { kind: "unfold-review"; review: PostedReview }
  | { kind: "withdraw-request"; review: PostedReview; message: string }
  | { kind: "edit-thread"; thread: Thread; body: string }
  | { kind: "resolve-thread"; thread: Thread }
  | { kind: "reopen-thread"; thread: Thread }
  | { kind: "reply"; thread: Thread; body: string };

/** The host refused a request, or gave no usable answer. The message says what to do. */
export class ForgeFailure extends DemurError {
  /** The host's own words. */
  readonly detail: string;
  /** The token may not do this. */
  readonly isDenial: boolean;

  constructor(message: string, detail: string, isDenial: boolean) {
    super(message);
    this.detail = detail;
    this.isDenial = isDenial;
  }
}

/** Turns a host's failure into a value. Anything else, a cancellation above all, goes on being thrown. */
export function asForgeFailure(error: unknown): ForgeFailure {
  if (error instanceof ForgeFailure) return error;
  throw error;
}
