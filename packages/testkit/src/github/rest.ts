import { type ApiReply, type ApiRequest, FORBIDDEN, NOT_FOUND, rejection } from "./exchange.js";
import { type HostedPull, type HostedStatus, REPOSITORY } from "./pull.js";
import { submitComment, submitReview } from "./submit-review.js";

export type Permission = "pull-requests" | "statuses";

/** Answers the REST routes that demur uses. `writable` is what the token may write. */
export function answerRest(pull: HostedPull, request: ApiRequest, writable: ReadonlySet<Permission>): ApiReply {
  const { method, path } = request;
  const [, collection, key = "", ...rest] = path.split("/");
  if (method !== "GET" && !writable.has(collection === "statuses" ? "statuses" : "pull-requests")) return FORBIDDEN;
  if (collection === "pulls" && Number(key) !== pull.number) return NOT_FOUND;

  switch ([method, collection, ...rest.map((part) => part.replace(/^\d+$/, "ID"))].join(" ")) {
    case "GET pulls":
      return { status: 200, body: describe(pull) };
    case "POST pulls reviews":
      return submitReview(pull, request);
    case "POST pulls comments":
      return submitComment(pull, request);
    case "PUT pulls reviews ID dismissals":
      return dismiss(pull, Number(rest[1]), request);
    case "GET collaborators permission":
      return { status: 200, body: { permission: pull.writers.has(decodeURIComponent(key)) ? "write" : "read" } };
    case "POST statuses":
      return setStatus(pull, { ...request.body, sha: key } as HostedStatus);
    default:
      return NOT_FOUND;
  }
}

function describe(pull: HostedPull): object {
  return {
    number: pull.number,
    state: pull.open ? "open" : "closed",
    title: pull.title,
    body: pull.description || null,
    user: { login: pull.author },
    head: { sha: pull.head, repo: pull.headRepository && { full_name: pull.headRepository } },
    // The real `base.sha` can lag behind the branch. Leaving it out keeps anyone from relying on it.
    base: { ref: pull.baseRef, repo: { full_name: REPOSITORY } },
  };
}

function dismiss(pull: HostedPull, id: number, { body }: ApiRequest): ApiReply {
  const review = pull.reviews.find((each) => each.id === id);
  if (!review) return NOT_FOUND;
  if (!body.message) return rejection("A message is required");
  if (review.state !== "CHANGES_REQUESTED" && review.state !== "APPROVED") {
    return rejection(`Can not dismiss a ${review.state.toLowerCase()} pull request review`);
  }
  review.state = "DISMISSED";
  return { status: 200, body: { id } };
}

function setStatus(pull: HostedPull, status: HostedStatus): ApiReply {
  const { description = "", state } = status;
  if (!["error", "failure", "pending", "success"].includes(state))
    return rejection("state is not included in the list");
  if (description.length > 140) return rejection("description is too long (maximum is 140 characters)");
  if (/[\u{10000}-\u{10ffff}]/u.test(description)) return rejection("description doesn't accept 4-byte Unicode");
  pull.statuses.push(status);
  return { status: 201, body: status };
}
