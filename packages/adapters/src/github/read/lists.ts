// The lists of a pull request that GraphQL has to be asked for: REST knows nothing of edits or of resolution.
import type { Subject } from "@demur/marker";
import * as z from "zod";
import { nameOf } from "../../forge/pull.js";
import type { GitHubClient, Query } from "../api/client.js";
import { ACTOR, actor, WRITING_FIELDS, writing } from "./authorship.js";

/** GitHub has answered larger reviews with a 502, or refused them. */
export const MAX_COMMENTS = 25;

const id = z.coerce.string();
const OPENING_FIELDS = `fullDatabaseId url pullRequestReview { state fullDatabaseId } ${WRITING_FIELDS}`;
const opening = writing.extend({
  fullDatabaseId: id,
  url: z.string(),
  pullRequestReview: z.object({ state: z.string(), fullDatabaseId: id }).nullish(),
});
const openings = z.object({ nodes: z.array(opening) });

const REVIEW_FIELDS = `id fullDatabaseId url state isMinimized submittedAt ${WRITING_FIELDS}`;
const review = writing.extend({
  id,
  fullDatabaseId: id,
  url: z.string(),
  state: z.string(),
  isMinimized: z.boolean().nullish(),
  submittedAt: z.string().nullish(),
});

const THREAD_FIELDS = `id isResolved viewerCanResolve resolvedBy ${ACTOR}
  opening: comments(first: 1) { nodes { ${OPENING_FIELDS} } }
  latest: comments(last: 100) { nodes { fullDatabaseId body viewerDidAuthor author ${ACTOR} } }`;
const thread = z.object({
  id,
  isResolved: z.boolean(),
  viewerCanResolve: z.boolean().nullish(),
  resolvedBy: actor.nullish(),
  opening: openings,
  latest: z.object({
    nodes: z.array(writing.pick({ body: true, viewerDidAuthor: true, author: true }).extend({ fullDatabaseId: id })),
  }),
});

export type OpeningNode = z.infer<typeof opening>;
export type ReviewNode = z.infer<typeof review>;
export type ThreadNode = z.infer<typeof thread>;

export interface Lists {
  viewer: string;
  head: string;
  baseRef: string;
  reviews: ReviewNode[];
}

export interface ThreadedLists extends Lists {
  threads: ThreadNode[];
}

/** How long a pull request's lists were when it was listed. */
export interface ListSizes {
  number: number;
  reviews: number;
  threads: number;
}

export const PAGE_SIZE = 100;
const REVIEWS = pageOf("reviews", PAGE_SIZE, REVIEW_FIELDS);
const THREADS = pageOf("reviewThreads", PAGE_SIZE, THREAD_FIELDS);

const HOLDERS = `commits(last: 1) { nodes { commit { oid associatedPullRequests(first: 2) { totalCount nodes { number } } } } }`;
const holders = z.object({ totalCount: z.number(), nodes: z.array(z.object({ number: z.number() })) });
const commits = z.object({
  nodes: z.array(z.object({ commit: z.object({ oid: z.string(), associatedPullRequests: holders.nullish() }) })),
});

/** `unshared` is its last commit, if no other pull request holds that. One request, unless a list is longer than a page. */
export async function readWithThreads(
  client: GitHubClient,
  subject: Subject,
): Promise<ThreadedLists & { unshared?: string }> {
  const reviewPage = { reviews: page(review) };
  const threadPage = { reviewThreads: page(thread) };
  const first = await client.query(
    queryFor(subject, `${REVIEWS} ${THREADS} ${HOLDERS}`, { ...reviewPage, ...threadPage, commits }),
  );
  const { reviews, reviewThreads } = first.repository.pullRequest;
  if (reviews.pageInfo.hasNextPage) {
    const rest = await client.paginate(queryFor(subject, REVIEWS, reviewPage, reviews.pageInfo.endCursor));
    reviews.nodes.push(...rest.repository.pullRequest.reviews.nodes);
  }
  // Threads are read last, so that a review that lands between two requests cannot seem to have lost its own.
  if (reviews.pageInfo.hasNextPage || reviewThreads.pageInfo.hasNextPage) {
    const rest = await client.paginate(queryFor(subject, THREADS, threadPage, reviewThreads.pageInfo.endCursor));
    reviewThreads.nodes.push(...rest.repository.pullRequest.reviewThreads.nodes);
  }
  const { oid, associatedPullRequests: held } = first.repository.pullRequest.commits.nodes[0]?.commit ?? {};
  const unshared = held?.totalCount === 1 && held.nodes[0]?.number === subject.pull ? oid : undefined;
  return { ...positionIn(first), reviews: reviews.nodes, threads: reviewThreads.nodes, unshared };
}

/**
 * The lists of several pull requests in one request, by number. One whose threads have grown since is left out.
 * Of a long list of reviews it gives the end, which `isCut` tells.
 */
export async function readTogether(
  client: GitHubClient,
  sizes: readonly ListSizes[],
): Promise<Map<number, ThreadedLists & { isCut: boolean }>> {
  if (sizes.length === 0) return new Map();
  const pulls = sizes.map(
    ({ number, reviews, threads }) => `pull${number}: pullRequest(number: ${number}) { number headRefOid baseRefName
      reviews(last: ${Math.min(reviews || 1, PAGE_SIZE)}) { totalCount nodes { ...review } } ${pageOf("reviewThreads", threads || 1, "...thread")} }`,
  );
  const position = z.object({ number: z.number(), headRefOid: z.string(), baseRefName: z.string() });
  const pull = position.extend({
    reviews: z.object({ totalCount: z.number(), nodes: z.array(review) }),
    reviewThreads: page(thread),
  });
  const { viewer, repository } = await client.query({
    to: "list the reviews of several pull requests",
    needs: "pull-requests: read",
    text: `query ($owner: String!, $name: String!, $cursor: String) {
      viewer { login } repository(owner: $owner, name: $name) { ${pulls.join("\n")} }
    }
    fragment review on PullRequestReview { ${REVIEW_FIELDS} }
    fragment thread on PullRequestReviewThread { ${THREAD_FIELDS} }`,
    variables: { cursor: null },
    reply: z.object({ viewer: z.object({ login: z.string() }), repository: z.record(z.string(), pull) }),
  });
  const whole = Object.values(repository).filter(({ reviewThreads }) => !reviewThreads.pageInfo.hasNextPage);
  return new Map(
    whole.map((pullRequest) => {
      const { nodes: reviews, totalCount } = pullRequest.reviews;
      const lists = { reviews, isCut: reviews.length < totalCount, threads: pullRequest.reviewThreads.nodes };
      return [pullRequest.number, { ...positionIn({ viewer, repository: { pullRequest } }), ...lists }];
    }),
  );
}

/** The threads' first comments by way of their reviews, which do not know whether they are resolved. */
export async function readWithComments(
  client: GitHubClient,
  subject: Subject,
): Promise<Lists & { comments: OpeningNode[] }> {
  // Each comment's edits are a list too, and GitHub charges for the product of the sizes.
  const list = pageOf(
    "reviews",
    50,
    `${REVIEW_FIELDS} comments(first: ${MAX_COMMENTS}) { nodes { ${OPENING_FIELDS} } }`,
  );
  const all = await client.paginate(queryFor(subject, list, { reviews: page(review.extend({ comments: openings })) }));
  const { nodes } = all.repository.pullRequest.reviews;
  return { ...positionIn(all), reviews: nodes, comments: nodes.flatMap(({ comments }) => comments.nodes) };
}

interface ListPage<T> {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  nodes: T[];
}

interface ListReply<T> {
  viewer: { login: string };
  repository: { pullRequest: T & { headRefOid: string; baseRefName: string } };
}

function pageOf(list: string, size: number, fields: string): string {
  return `${list}(first: ${size}, after: $cursor) { pageInfo { hasNextPage endCursor } nodes { ${fields} } }`;
}

export function page<T>(node: z.ZodType<T>): z.ZodType<ListPage<T>> {
  const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });
  return z.object({ pageInfo, nodes: z.array(node) });
}

function queryFor<Shape extends z.ZodRawShape>(
  subject: Subject,
  lists: string,
  shape: Shape,
  cursor: string | null = null,
): Query<ListReply<z.output<z.ZodObject<Shape>>>> {
  const pullRequest = z.object(shape).and(z.object({ headRefOid: z.string(), baseRefName: z.string() }));
  return {
    to: `list the earlier reviews of ${nameOf(subject)}`,
    needs: "pull-requests: write",
    text: `query ($owner: String!, $name: String!, $number: Int!, $cursor: String) {
      viewer { login }
      repository(owner: $owner, name: $name) { pullRequest(number: $number) { headRefOid baseRefName ${lists} } }
    }`,
    variables: { number: subject.pull, cursor },
    reply: z.object({ viewer: z.object({ login: z.string() }), repository: z.object({ pullRequest }) }),
  };
}

function positionIn({ viewer, repository: { pullRequest } }: ListReply<unknown>): Omit<Lists, "reviews"> {
  return { viewer: viewer.login, head: pullRequest.headRefOid, baseRef: pullRequest.baseRefName };
}
