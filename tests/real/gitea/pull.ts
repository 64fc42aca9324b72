import type { Files, TestRepo } from "@demur/testkit/git";
import type { GiteaAccount } from "./account.js";
import { until } from "./until.js";

export interface GiteaReview {
  id: number;
  user: { login: string };
  state: string;
  /** As it was posted. Edits change only the page's copy. */
  body: string;
  commit_id: string;
  comments_count: number;
  /** Ends in the id of the comment that is the page's copy. */
  html_url: string;
}

export interface GiteaComment {
  id: number;
  user: { login: string };
  resolver: { login: string } | null;
  pull_request_review_id: number;
  body: string;
  path: string;
  /** The line on the new side, or 0. */
  position: number;
  /** The line on the old side, or 0. */
  original_position: number;
  diff_hunk: string;
}

export interface GiteaStatus {
  status: string;
  context: string;
  description: string;
}

export interface GiteaPull {
  number: number;
  /** Beneath the API: `/repos/OWNER/NAME/pulls/N`. */
  path: string;
  /** Beneath the server: `/OWNER/NAME/pulls/N`. */
  page: string;
  /** Commits `files` if there are any, force-pushes the clone's HEAD and waits until the server shows it. Returns it. */
  push(files?: Files, message?: string): Promise<string>;
  /** Oldest first, without other people's drafts. */
  reviews(): Promise<GiteaReview[]>;
  /** The inline comments of every review, replies included, oldest first. */
  comments(): Promise<GiteaComment[]>;
  /** The text that the page shows for a review, unless it was deleted. */
  shownBody(review: GiteaReview): Promise<string | undefined>;
  /** The newest status of that name on the head. */
  status(context?: string): Promise<GiteaStatus | undefined>;
  resolve(who: GiteaAccount, comment: GiteaComment): Promise<void>;
  unresolve(who: GiteaAccount, comment: GiteaComment): Promise<void>;
  reply(who: GiteaAccount, comment: GiteaComment, text: string): Promise<void>;
  /** Given a review, these two change the page's copy of its body. */
  edit(who: GiteaAccount, target: GiteaComment | GiteaReview, text: string): Promise<void>;
  delete(who: GiteaAccount, target: GiteaComment | GiteaReview): Promise<void>;
  merge(who: GiteaAccount): Promise<{ merged: boolean; message: string }>;
}

export interface PullPlace {
  /** `OWNER/NAME`. */
  repository: string;
  clone: TestRepo;
  author: GiteaAccount;
  /** Who reads the pull request for the test. */
  observer: GiteaAccount;
}

/** Pushes the clone's present branch, and opens a pull request from it into `main`. */
export async function openPull(place: PullPlace, fields: { title?: string; body?: string } = {}): Promise<GiteaPull> {
  const { repository, clone, author, observer } = place;
  const base = `/repos/${repository}`;
  const branch = clone.git("branch", "--show-current");
  const pushHead = (): string => {
    clone.git("push", "--quiet", "--force", "origin", `HEAD:refs/heads/${branch}`);
    return clone.git("rev-parse", "HEAD");
  };
  let head = pushHead();
  const { number } = await until("the pull request opens", async () => {
    const wanted = { head: branch, base: "main", title: "Change the shop", ...fields };
    const { status, body } = await author.call<{ number: number }>("POST", `${base}/pulls`, wanted);
    if (status !== 201 && status !== 404) throw new Error(`No pull request: ${status} ${JSON.stringify(body)}`);
    return status === 201 && body;
  });
  const [path, page] = [`${base}/pulls/${number}`, `/${repository}/pulls/${number}`];

  const reviews = (): Promise<GiteaReview[]> => observer.api("GET", `${path}/reviews`);
  const commentId = (target: GiteaComment | GiteaReview): number =>
    "state" in target ? Number(target.html_url.split("-").at(-1)) : target.id;
  const mark = (action: string, who: GiteaAccount, { id }: GiteaComment): Promise<void> =>
    who.submit(`/${repository}/issues/resolve_conversation`, { origin: "timeline", action, comment_id: id });
  return {
    number,
    path,
    page,
    async push(files, message) {
      if (files) clone.commit(files, message);
      head = pushHead();
      // The API shows the branch's tip at once. This ref moves when the push has been digested.
      await until("the pull request has the new head", async () => {
        const refs = await observer.api<{ object: { sha: string } }[]>("GET", `${base}/git/refs/pull/${number}/head`);
        return [refs].flat()[0]?.object.sha === head;
      });
      return head;
    },
    reviews,
    async comments() {
      const comments: GiteaComment[] = [];
      for (const { id, comments_count: count } of await reviews()) {
        if (count > 0) comments.push(...(await observer.api<GiteaComment[]>("GET", `${path}/reviews/${id}/comments`)));
      }
      return comments.sort((one, other) => one.id - other.id);
    },
    async shownBody(review) {
      type Entry = { id: number; body: string };
      const timeline = await observer.api<Entry[] | null>("GET", `${base}/issues/${number}/timeline`);
      return timeline?.find(({ id }) => id === commentId(review))?.body;
    },
    async status(context = "demur") {
      const { statuses } = await observer.api<{ statuses: GiteaStatus[] | null }>(
        "GET",
        `${base}/commits/${head}/status`,
      );
      return statuses?.find((status) => status.context === context);
    },
    resolve: (who, comment) => mark("Resolve", who, comment),
    unresolve: (who, comment) => mark("UnResolve", who, comment),
    reply: (who, comment, text) =>
      who.submit(`${page}/files/reviews/comments`, {
        origin: "timeline",
        content: text,
        path: comment.path,
        side: comment.position ? "proposed" : "previous",
        line: comment.position || comment.original_position,
        reply: comment.pull_request_review_id,
        single_review: "true",
        latest_commit_id: head,
      }),
    edit: (who, target, body) => who.api("PATCH", `${base}/issues/comments/${commentId(target)}`, { body }),
    delete: (who, target) => who.api("DELETE", `${base}/issues/comments/${commentId(target)}`),
    merge: (who) =>
      until("the server knows whether it can merge", async () => {
        const { status, body } = await who.call<{ message?: string }>("POST", `${path}/merge`, { Do: "merge" });
        const message = body.message ?? "";
        return !/try again later/i.test(message) && { merged: status === 200, message };
      }),
  };
}
