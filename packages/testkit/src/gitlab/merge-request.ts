import type { TestRepo } from "../git/index.js";
import { Accounts } from "./accounts.js";
import { followed, type HostedDiffRefs, type NotePosition } from "./positions.js";

export interface HostedNote {
  id: number;
  author: string;
  body: string;
  createdAt: string;
  updatedAt: string;
  /** GitLab keeps only the last. */
  editor?: string;
  system?: boolean;
}

export interface HostedDiscussion {
  id: string;
  /** A note on its own, which nobody can resolve. */
  lone: boolean;
  /** No token may read it, but it takes its place on a page. */
  hidden?: boolean;
  position?: NotePosition;
  resolved?: { by: string; at: string };
  notes: [HostedNote, ...HostedNote[]];
}

const MINUTE_MS = 60_000;

/** One merge request, from the branch `feature` of a real repository. Tests act on it as people would. */
export class HostedMergeRequest {
  readonly projectId = 31;
  readonly iid: number;
  readonly accounts: Accounts;
  readonly repo: TestRepo;
  title = "Add refunds";
  description = "";
  author = "ada";
  state: "opened" | "closed" | "merged" | "locked" = "opened";
  updatedAt = new Date().toISOString();
  draft = false;
  labels: string[] = [];
  /** The project's issues, by number. */
  issues = new Map<number, { title: string; body: string; confidential?: boolean }>();
  /** The name that its branch goes by. Its commits are those of `feature` whatever this is. */
  sourceBranch = "feature";
  targetBranch = "main";
  /** Whom GraphQL names as the editor of a note that has none, as older versions do. */
  editorOfUnedited?: string;
  /** Null for a deleted fork. */
  sourceProjectId: number | null = this.projectId;
  /** The project's `resolve_outdated_diff_discussions`. */
  resolvesOutdated = false;
  /** False just after creation, while GitLab has not worked out the diff. */
  hasDiff = true;
  /** While true, GitLab has not got round to the pushes. */
  lags = false;
  discussions: HostedDiscussion[] = [];
  /** Every quick action that a token has run. */
  quickActions: string[] = [];
  #version?: HostedDiffRefs & { targetBranch: string };
  #nowMs = Date.UTC(2026, 5, 1);
  #nextId = 100;

  constructor(repo: TestRepo, iid = 7, accounts = new Accounts()) {
    this.iid = iid;
    this.accounts = accounts;
    this.repo = repo;
    repo.git("symbolic-ref", `refs/merge-requests/${this.iid}/head`, "refs/heads/feature");
  }

  /** Takes in what was pushed since it was last called. As on GitLab, a push to the target makes no new version. */
  refresh(): HostedDiffRefs {
    const { repo, targetBranch } = this;
    const last = this.#version;
    if (last && (this.lags || this.state !== "opened")) return last;
    const [head_sha = "", start_sha = ""] = repo.git("rev-parse", "feature", targetBranch).split("\n");
    if (last?.head_sha === head_sha && last.targetBranch === targetBranch) return last;
    const refs = { base_sha: repo.git("merge-base", start_sha, head_sha), start_sha, head_sha };
    this.#version = { ...refs, targetBranch };
    for (const discussion of this.discussions) {
      if (!discussion.position || discussion.position.head_sha !== last?.head_sha) continue;
      const position = followed(repo, discussion.position, refs);
      if (position) discussion.position = position;
      else this.#outdate(discussion);
    }
    return refs;
  }

  /** The discussions that can be resolved. */
  get threads(): HostedDiscussion[] {
    return this.discussions.filter(({ lone }) => !lone);
  }

  get loneNotes(): HostedNote[] {
    return this.discussions.filter(({ lone }) => lone).map(({ notes }) => notes[0]);
  }

  post(author: string, body: string, kind: Partial<HostedDiscussion> = {}): HostedDiscussion {
    const note = this.#note(author, body, MINUTE_MS);
    const discussion: HostedDiscussion = { id: `d${note.id}`, lone: true, notes: [note], ...kind };
    this.discussions.push(discussion);
    return discussion;
  }

  reply(discussion: HostedDiscussion, author: string, body: string): void {
    discussion.lone = false;
    discussion.notes.push(this.#note(author, body, MINUTE_MS));
  }

  edit(note: HostedNote, editor: string, body: string): void {
    Object.assign(note, { body, editor, updatedAt: this.#after(MINUTE_MS) });
  }

  /** Without `by`, reopens it. */
  setResolved(discussion: HostedDiscussion, by?: string, afterMs: number = MINUTE_MS): void {
    const at = this.#after(afterMs);
    discussion.resolved = by === undefined ? undefined : (discussion.resolved ?? { by, at });
    for (const note of discussion.notes) if (!note.system) note.updatedAt = at;
  }

  #outdate(discussion: HostedDiscussion): void {
    const resolves = this.resolvesOutdated && !discussion.resolved;
    if (resolves) this.setResolved(discussion, this.author);
    const body = "changed this line in [version 2 of the diff](/diffs?diff_id=2)";
    discussion.notes.push({ ...this.#note(this.author, body, resolves ? 150 : MINUTE_MS), system: true });
  }

  #note(author: string, body: string, afterMs: number): HostedNote {
    const createdAt = this.#after(afterMs);
    return { id: this.#nextId++, author, body, createdAt, updatedAt: createdAt };
  }

  #after(ms: number): string {
    this.#nowMs += ms;
    return new Date(this.#nowMs).toISOString();
  }
}
