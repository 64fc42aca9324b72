import type { ApiReply, ApiRequest } from "../api-server.js";
import { rejection } from "./exchange.js";
import { objectionTo } from "./placement.js";
import { ACTIONS_BOT, type CommentPlace, type HostedPull, type HostedReview } from "./pull.js";

type SubmittedComment = CommentPlace & { body: string };
type Submission = { event?: string; body?: string; commit_id?: string; comments?: SubmittedComment[] };

const STATES: Record<string, HostedReview["state"]> = {
  APPROVE: "APPROVED",
  COMMENT: "COMMENTED",
  REQUEST_CHANGES: "CHANGES_REQUESTED",
};
const COMMENT_FIELDS = ["path", "body", "line", "side", "start_line", "start_side"];

/** One bad comment rejects the whole review. */
export function submitReview(pull: HostedPull, { login, body: fields }: ApiRequest): ApiReply {
  const { event = "", body = "", comments = [] } = fields as Submission;
  const objection = firstObjection(pull, login, fields);
  if (objection) return rejection(objection);
  const review = pull.addReview(login, body, STATES[event] ?? "PENDING");
  for (const comment of comments) pull.addThread(review, comment);
  return { status: 200, body: { id: review.id, html_url: reviewUrl(review.id) } };
}

/** A comment posted by itself arrives in a review of its own, which has no body. */
export function submitComment(pull: HostedPull, { login, body: fields }: ApiRequest): ApiReply {
  const { commit_id, subject_type, ...comment } = fields as unknown as SubmittedComment & Record<string, string>;
  if ((subject_type === "file") === (comment.line !== undefined)) return rejection("Give a line, or a subject_type");
  const objection = pendingObjection(pull, login) ?? objectionTo(comment, pull, String(commit_id));
  if (objection) return rejection(objection);
  return { status: 201, body: { id: pull.addThread(pull.addReview(login, ""), comment).id } };
}

export function reviewUrl(id: number): string {
  return `https://github.test/acme/shop/pull/7#pullrequestreview-${id}`;
}

function pendingObjection({ reviews }: HostedPull, login: string): string | undefined {
  const hasOne = reviews.some(({ author, state }) => author === login && state === "PENDING");
  return hasOne ? "User can only have one pending review per pull request" : undefined;
}

function firstObjection(pull: HostedPull, login: string, submission: Submission): string | undefined {
  const { event, body = "", commit_id = pull.head, comments = [] } = submission;
  const pending = pendingObjection(pull, login);
  if (pending) return pending;
  if (event === "APPROVE" && login === ACTIONS_BOT) return "GitHub Actions is not permitted to approve pull requests.";
  if (event === "REQUEST_CHANGES" && login === pull.author) return "Can not request changes on your own pull request";
  if (event !== "APPROVE" && !body) return "Body is required";
  if ([{ body }, ...comments].some((each) => Buffer.byteLength(each.body) >= 65_536)) {
    return "Body is too long (maximum is 65536 characters)";
  }
  if (!pull.repo.git("rev-list", `${pull.baseRef}..feature`).includes(commit_id)) {
    return "The commitOID is not part of the pull request";
  }
  if (comments.length >= 30) return "was submitted too quickly";
  for (const comment of comments) {
    if (Object.keys(comment).some((field) => !COMMENT_FIELDS.includes(field))) {
      return "Field is not defined on DraftPullRequestReviewThread";
    }
    const objection = comment.line === undefined ? "Line could not be resolved" : objectionTo(comment, pull, commit_id);
    if (objection) return objection;
  }
  return undefined;
}
