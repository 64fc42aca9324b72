import * as z from "zod";
import type { Conversation } from "../forge/forge.js";
import { lastMarker } from "../forge/history.js";
import { type ForgeArchive, type ListedPull, type PullBatch, SURVEY_WAIT_MS } from "../forge/survey.js";
import { time } from "../forge/time.js";
import { createClient, type GitHubAccess, type GitHubClient } from "./api/client.js";
import { openPullRequest } from "./forge.js";
import { ACTOR, actor, personOf } from "./read/authorship.js";
import { conversationOf } from "./read/conversation.js";
import { type ListSizes, PAGE_SIZE, page, readTogether } from "./read/lists.js";

/** GitHub gives up on a query after ten seconds. */
const BATCH = { pulls: 20, entries: 500 };

// GitHub charges for the sizes that are asked for, not for what there is. So the lists are counted first.
const QUERY = `query ($owner: String!, $name: String!, $cursor: String) {
  repository(owner: $owner, name: $name) {
    databaseId nameWithOwner
    pullRequests(first: 100, after: $cursor, orderBy: { field: UPDATED_AT, direction: DESC }) {
      pageInfo { hasNextPage endCursor }
      nodes {
        number url title state updatedAt closedAt headRefOid baseRefName author ${ACTOR}
        reviews(first: 1) { totalCount } reviewThreads(first: 1) { totalCount }
      }
    }
  }
}`;

const total = z.object({ totalCount: z.number() }).transform(({ totalCount }) => totalCount);
const node = z.object({
  number: z.number(),
  url: z.string(),
  title: z.string(),
  state: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["open", "merged", "closed"])),
  updatedAt: time,
  closedAt: time.nullish(),
  headRefOid: z.string(),
  baseRefName: z.string(),
  author: actor.nullish(),
  reviews: total,
  reviewThreads: total,
});
const reply = z.object({
  repository: z.object({
    databaseId: z.number().nullish(),
    nameWithOwner: z.string(),
    pullRequests: page(node),
  }),
});

export function openArchive(access: GitHubAccess): ForgeArchive {
  const client = createClient(access, SURVEY_WAIT_MS);
  const sizes = new Map<ListedPull, ListSizes>();

  async function* list(since: number): AsyncGenerator<ListedPull[]> {
    const to = `list the pull requests of ${access.repository}`;
    const cursors = new Set<string | null>();
    for (let cursor: string | null = null; !cursors.has(cursor); ) {
      cursors.add(cursor);
      const variables: Record<string, unknown> = { cursor };
      const { repository } = await client.query({ to, needs: "pull-requests: read", text: QUERY, variables, reply });
      const { nodes, pageInfo } = repository.pullRequests;
      yield nodes.map(({ number, url, title, state, author, reviews, reviewThreads, ...rest }) => {
        const subject = { repository: repository.nameWithOwner, id: repository.databaseId?.toString(), pull: number };
        const position = { head: rest.headRefOid, baseRef: rest.baseRefName };
        const summary = { subject, name: `#${number}`, url, title, state, ...position };
        const pull: ListedPull = {
          summary: {
            ...summary,
            author: author ? personOf(author).login : undefined,
            activeAt: rest.closedAt ?? rest.updatedAt,
          },
          open: () => openPullRequest({ ...access, number }, client),
        };
        sizes.set(pull, { number, reviews, threads: reviewThreads });
        return pull;
      });
      if (!pageInfo.hasNextPage || nodes.some(({ updatedAt }) => updatedAt < since)) return;
      cursor = pageInfo.endCursor;
    }
  }

  return {
    repository: access.repository,
    noun: "pull request",
    list,
    batch: (pulls) => batchesOf(pulls, sizes, client),
  };
}

function batchesOf(pulls: readonly ListedPull[], sizes: Map<ListedPull, ListSizes>, client: GitHubClient): PullBatch[] {
  const groups: { pulls: ListedPull[]; asked: ListSizes[]; entries: number }[] = [];
  for (const pull of pulls) {
    const size = sizes.get(pull);
    const asked = size && size.threads <= PAGE_SIZE ? [size] : [];
    const entries = asked.reduce((sum, { reviews, threads }) => sum + Math.min(reviews, PAGE_SIZE) + threads, 0);
    const last = groups.at(-1);
    if (last && last.pulls.length < BATCH.pulls && last.entries + entries <= BATCH.entries) {
      last.pulls.push(pull);
      last.asked.push(...asked);
      last.entries += entries;
    } else {
      groups.push({ pulls: [pull], asked, entries });
    }
  }
  return groups.map(({ pulls: some, asked }) => ({
    pulls: some,
    async read(trusted): Promise<Map<number, Conversation>> {
      const lists = await readTogether(client, asked);
      return new Map(
        some.flatMap(({ summary: { subject } }) => {
          const own = lists.get(subject.pull);
          const conversation = own && conversationOf(own, trusted);
          // Nothing before the newest good marker is needed.
          return conversation && (!own.isCut || lastMarker(conversation, subject))
            ? [[subject.pull, conversation]]
            : [];
        }),
      );
    },
  }));
}
