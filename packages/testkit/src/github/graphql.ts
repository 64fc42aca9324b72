import { schema as published } from "@octokit/graphql-schema";
import { buildClientSchema, type GraphQLSchema, graphql, type IntrospectionQuery } from "graphql";
import type { ApiReply, ApiRequest } from "./exchange.js";
import type { HostedPull, HostedReview, HostedThread, Written } from "./pull.js";
import { reviewUrl } from "./submit-review.js";

type Field = (window: { first?: number; after?: string | null }) => object;

let schema: GraphQLSchema | undefined;

/** Validates a query against GitHub's published schema, and runs it. */
export async function answerGraphql(pull: HostedPull, { body, login }: ApiRequest): Promise<ApiReply> {
  schema ??= buildClientSchema(published.json as unknown as IntrospectionQuery, { assumeValid: true });
  const variableValues = body.variables as Record<string, unknown>;
  const rootValue = { viewer: { login }, repository: { pullRequest: pullNode(pull, login) } };
  return { status: 200, body: await graphql({ schema, source: String(body.query), variableValues, rootValue }) };
}

function pullNode(pull: HostedPull, viewer: string): object {
  const comment = (thread: HostedThread): object => ({
    ...writtenNode(thread, viewer),
    url: `https://github.test/acme/shop/pull/7#discussion_r${thread.id}`,
  });
  const review = (each: HostedReview): object => ({
    ...writtenNode(each, viewer),
    url: reviewUrl(each.id),
    state: each.state,
    comments: (window: Parameters<Field>[0]): object =>
      paged(
        pull.threads.filter((thread) => thread.review === each.id),
        comment,
      )(window),
  });
  const thread = (each: HostedThread): object => ({
    isResolved: each.resolvedBy !== undefined,
    // The schema only allows a User here, so a bot appears as one and keeps its suffix.
    resolvedBy: each.resolvedBy ? { login: each.resolvedBy } : null,
    comments: paged([each], comment),
  });
  const visible = pull.reviews.filter(({ state, author }) => state !== "PENDING" || author === viewer);
  return { reviews: paged(visible, review), reviewThreads: paged(pull.threads, thread) };
}

function writtenNode({ id, author, body, editors }: Written, viewer: string): object {
  const wasEdited = editors.length > 0;
  return {
    fullDatabaseId: String(id),
    body,
    author: actorNode(author),
    viewerDidAuthor: author === viewer,
    lastEditedAt: wasEdited ? "2026-01-01T00:00:00Z" : null,
    editor: actorNode(editors.at(-1) ?? null),
    // Newest first. Once there is an edit, the original is listed as well.
    userContentEdits: paged(wasEdited ? [...editors.toReversed(), author] : [], (login) => ({
      editor: actorNode(login),
    })),
  };
}

function actorNode(login: string | null): object | null {
  if (login === null) return null;
  return login.endsWith("[bot]") ? { __typename: "Bot", login: login.slice(0, -5) } : { __typename: "User", login };
}

function paged<T>(items: readonly T[], toNode: (item: T) => object): Field {
  return ({ first = 0, after }) => {
    if (first < 1 || first > 100) throw new Error("A connection needs `first`, from 1 to 100.");
    const start = Number(after ?? 0);
    const end = start + first;
    return {
      totalCount: items.length,
      nodes: items.slice(start, end).map(toNode),
      pageInfo: { hasNextPage: end < items.length, endCursor: String(end) },
    };
  };
}
