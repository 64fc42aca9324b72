import { schema as published } from "@octokit/graphql-schema";
import { buildClientSchema, type GraphQLSchema, graphql, type IntrospectionQuery } from "graphql";
import type { ApiReply, ApiRequest } from "../api-server.js";
import type { Authored, HostedPull, HostedReview, HostedThread } from "./pull.js";
import type { Permission } from "./rest.js";
import { reviewUrl } from "./submit-review.js";

type Field = (window: { first?: number; last?: number; after?: string | null }) => object;
type PullFilter = { states?: string[]; headRefName?: string; first: number; after?: string | null };
type Input = { input: Record<string, string> };

const DENIED = "Resource not accessible by integration";

let schema: GraphQLSchema | undefined;

/** Validates a query against GitHub's published schema, and runs it. */
export async function answerGraphql(
  first: HostedPull,
  { body, login }: ApiRequest,
  writable: ReadonlySet<Permission>,
): Promise<ApiReply> {
  schema ??= buildClientSchema(published.json as unknown as IntrospectionQuery, { assumeValid: true });
  function change<T extends Authored>(
    needs: Permission,
    among: T[],
    id: string | undefined,
    fields: Partial<T>,
  ): object {
    if (!writable.has(needs)) throw new Error(DENIED);
    const target = among.find((each) => `node-${each.id}` === id);
    if (!target) throw new Error(`Could not resolve to a node with the global id of '${id}'`);
    Object.assign(target, fields);
    return {};
  }
  const pulls = [first, ...first.siblings];
  const reviews = pulls.flatMap((each) => each.reviews);
  const toNode = (pull: HostedPull): object => ({
    ...pullNode(pull, login, writable.has("contents")),
    commits: paged([pull.head], (oid) => ({ commit: { oid, associatedPullRequests: paged(pulls, toNode) } })),
  });
  const rootValue = {
    viewer: { login },
    repository: {
      databaseId: 1,
      nameWithOwner: first.repository,
      pullRequest({ number }: { number: number }): object | undefined {
        const pull = pulls.find((each) => each.number === number);
        return pull && toNode(pull);
      },
      pullRequests({ states, headRefName, ...window }: PullFilter): object {
        const listed = pulls.filter(
          (each) => states?.includes(stateOf(each)) !== false && each.headRef === (headRefName ?? each.headRef),
        );
        const lastChanged = listed.toReversed().sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt));
        return paged(lastChanged, toNode)(window);
      },
    },
    minimizeComment: ({ input }: Input) => change("pull-requests", reviews, input.subjectId, { minimized: true }),
    unminimizeComment: ({ input }: Input) => change("pull-requests", reviews, input.subjectId, { minimized: false }),
    resolveReviewThread: ({ input }: Input) => change("contents", first.threads, input.threadId, { resolvedBy: login }),
  };
  const variableValues = body.variables as Record<string, unknown>;
  const { data, errors } = await graphql({ schema, source: String(body.query), variableValues, rootValue });
  const typed = errors?.map(({ message }) => ({ message, type: message === DENIED ? "FORBIDDEN" : undefined }));
  return { status: 200, body: { data, errors: typed } };
}

function stateOf({ open, merged }: HostedPull): string {
  return open ? "OPEN" : merged ? "MERGED" : "CLOSED";
}

function pullNode(pull: HostedPull, viewer: string, mayResolve: boolean): object {
  const url = `https://github.test/acme/shop/pull/${pull.number}`;
  const states = new Map(pull.reviews.map(({ id, state }) => [id, state]));
  const comment = (each: Authored & { review?: number }): object => ({
    ...writtenNode(each, viewer),
    url: `${url}#discussion_r${each.id}`,
    pullRequestReview: { state: states.get(each.review ?? 0) ?? "COMMENTED", fullDatabaseId: String(each.review) },
  });
  const review = (each: HostedReview): object => ({
    ...writtenNode(each, viewer),
    url: reviewUrl(each.id),
    state: each.state,
    isMinimized: each.minimized ?? false,
    submittedAt: each.writtenAt,
    comments: (window: Parameters<Field>[0]): object =>
      paged(
        pull.threads.filter((thread) => thread.review === each.id),
        comment,
      )(window),
  });
  const thread = (each: HostedThread): object => ({
    id: `node-${each.id}`,
    isResolved: each.resolvedBy !== undefined,
    viewerCanResolve: mayResolve && each.resolvedBy === undefined,
    // The schema only allows a User here, so a bot appears as one and keeps its suffix.
    resolvedBy: each.resolvedBy ? { login: each.resolvedBy } : null,
    comments: paged([each, ...each.replies], comment),
  });
  const visible = pull.reviews.filter(({ state, author }) => state !== "PENDING" || author === viewer);
  const { number, merged, headRepository, title, updatedAt, closedAt } = pull;
  const position = { headRefOid: pull.head, headRefName: pull.headRef, baseRefName: pull.baseRef };
  const origin = {
    author: actorNode(pull.author),
    headRepository: headRepository && { nameWithOwner: headRepository },
  };
  return {
    ...{ number, merged, url, title, updatedAt, closedAt, state: stateOf(pull) },
    ...position,
    ...origin,
    reviews: paged(visible, review),
    reviewThreads: paged(pull.threads, thread),
  };
}

function writtenNode({ id, author, body, editors, writtenAt }: Authored, viewer: string): object {
  const wasEdited = editors.length > 0;
  return {
    id: `node-${id}`,
    fullDatabaseId: String(id),
    body,
    author: actorNode(author),
    viewerDidAuthor: author === viewer,
    lastEditedAt: wasEdited ? writtenAt : null,
    editor: actorNode(editors.at(-1) ?? null),
    // Newest first. Once there is an edit, the original is listed as well.
    userContentEdits: paged(wasEdited ? [...editors.toReversed(), author] : [], (login) => ({
      editedAt: writtenAt,
      editor: actorNode(login),
    })),
  };
}

function actorNode(login: string | null): object | null {
  if (login === null) return null;
  return login.endsWith("[bot]") ? { __typename: "Bot", login: login.slice(0, -5) } : { __typename: "User", login };
}

function paged<T>(items: readonly T[], toNode: (item: T) => object): Field {
  return ({ first, last, after }) => {
    const size = first ?? last ?? 0;
    if (size < 1 || size > 100) throw new Error("A connection needs `first` or `last`, from 1 to 100.");
    const start = last ? Math.max(0, items.length - last) : Number(after ?? 0);
    const end = Math.min(start + size, items.length);
    return {
      totalCount: items.length,
      nodes: items.slice(start, end).map(toNode),
      pageInfo: { hasNextPage: end < items.length, endCursor: end > start ? String(end) : null },
    };
  };
}
