import type { Subject } from "@demur/marker";
import type { Conversation, PostedReview, Reply, Thread } from "../../forge/forge.js";
import { markersByAuthor } from "../../forge/marks.js";
import { asFailure } from "../../forge/request-failure.js";
import type { GitHubClient } from "../api/client.js";
import { isBot, isEditable, isTampered, isTrusted, personOf, writtenAt } from "./authorship.js";
import {
  type Lists,
  type OpeningNode,
  readWithComments,
  readWithThreads,
  type ThreadedLists,
  type ThreadNode,
} from "./lists.js";

/** A conversation, and what writing to it takes beyond the port's own fields. */
export interface GitHubConversation extends Conversation {
  /** GraphQL's ids, by the ids of the reviews and threads. A thread goes by that of its first comment. */
  nodeIds: { reviews: Map<string, string>; threads: Map<string, string> };
  /** A review that the token's identity began and never submitted, which keeps it from posting any other. */
  pending?: { id: string; byBot: boolean };
  /** A commit that was seen to be in no other pull request, which spares asking for those. */
  unshared?: string;
}

export async function readConversation(
  client: GitHubClient,
  subject: Subject,
  trusted: readonly string[],
): Promise<GitHubConversation> {
  try {
    const lists = await readWithThreads(client, subject);
    return { ...conversationOf(lists, trusted), unshared: lists.unshared };
  } catch (error) {
    const { cause, detail } = asFailure(error);
    if (cause.kind === "rate-limited") throw error;
    // Going on without the tags would repeat every comment, and could lose findings whose marker is damaged.
    const { comments, ...lists } = await readWithComments(client, subject);
    const threads = comments.flatMap((comment) => threadFrom(comment, lists.viewer, trusted) ?? []);
    return { ...withReviews(lists, trusted), threads, unreadable: detail };
  }
}

export function conversationOf(lists: ThreadedLists, trusted: readonly string[]): GitHubConversation {
  const conversation = withReviews(lists, trusted);
  for (const node of lists.threads) {
    const thread = threadFrom(node.opening.nodes[0], lists.viewer, trusted);
    if (!thread) continue;
    conversation.threads.push({ ...thread, ...stateOf(node, thread.id, [lists.viewer, ...trusted]) });
    conversation.nodeIds.threads.set(thread.id, node.id);
  }
  return conversation;
}

function withReviews({ viewer, head, baseRef, reviews: nodes }: Lists, trusted: readonly string[]): GitHubConversation {
  const submitted = nodes.filter((node) => node.state !== "PENDING" && isTrusted(node, [viewer, ...trusted]));
  const reviews = submitted.map(
    (node): PostedReview => ({
      id: node.fullDatabaseId,
      url: node.url,
      body: node.body,
      tampered: isTampered(node),
      byBot: Boolean(node.author && personOf(node.author).isBot),
      requestsChanges: node.state === "CHANGES_REQUESTED",
      editable: isEditable(node, viewer),
      folded: node.isMinimized ?? false,
      writtenAt: writtenAt(node, node.submittedAt),
    }),
  );
  const draft = nodes.find((node) => node.state === "PENDING" && isTrusted(node, [viewer]));
  const nodeIds = { reviews: new Map(submitted.map((node) => [node.fullDatabaseId, node.id])), threads: new Map() };
  const pending = draft && { id: draft.fullDatabaseId, byBot: isBot(viewer) };
  const others = nodes.filter((node) => !isTrusted(node, [viewer, ...trusted]));
  const untrusted = markersByAuthor(
    others.map(({ author, body }) => ({ login: author ? personOf(author).login : undefined, body })),
  );
  return { position: { head, baseRef }, reviews, threads: [], nodeIds, pending, untrusted };
}

function threadFrom(first: OpeningNode | undefined, viewer: string, trusted: readonly string[]): Thread | undefined {
  // Nobody else can see a pending review's threads, let alone resolve them.
  if (!first || first.pullRequestReview?.state === "PENDING" || !isTrusted(first, [viewer, ...trusted]))
    return undefined;
  const { fullDatabaseId: id, url, body } = first;
  const editable = isEditable(first, viewer);
  const reviewId = first.pullRequestReview?.fullDatabaseId;
  return { id, url, body, reviewId, tampered: isTampered(first), editable, resolvable: false, replies: [] };
}

function stateOf(
  { isResolved, resolvedBy, viewerCanResolve, latest }: ThreadNode,
  openingId: string,
  trusted: readonly string[],
): Pick<Thread, "resolved" | "resolvable" | "replies"> {
  const replies = latest.nodes.flatMap((node): Reply[] => {
    const { fullDatabaseId: id, body, author } = node;
    if (id === openingId) return [];
    return [{ id, body, author: author ? personOf(author) : undefined, trusted: isTrusted(node, trusted) }];
  });
  const resolved = isResolved ? { by: resolvedBy ? personOf(resolvedBy) : undefined } : undefined;
  return { resolved, resolvable: viewerCanResolve ?? false, replies };
}
