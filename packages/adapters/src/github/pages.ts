import type { Subject } from "@demur/marker";
import * as z from "zod";
import type { Client } from "./client.js";
import { GitHubFailure } from "./failure.js";
import { nameOf } from "./pull.js";

export interface Listing<T> {
  /** "the reviews", for messages. */
  what: string;
  connection: "reviews" | "reviewThreads";
  fields: string;
  node: z.ZodType<T>;
  pageSize?: number;
}

/** Walks one of a pull request's lists from its oldest entry, and says whose token is looking. */
export async function* pagesOf<T>(
  client: Client,
  subject: Subject,
  { what, connection, fields, node, pageSize = 100 }: Listing<T>,
): AsyncGenerator<{ viewer: string; nodes: T[] }> {
  const purpose = { to: `list ${what} of ${nameOf(subject)}`, needs: "pull-requests: write" } as const;
  const text = `query ($owner: String!, $name: String!, $number: Int!, $after: String) {
    viewer { login }
    repository(owner: $owner, name: $name) { pullRequest(number: $number) {
      ${connection}(first: ${pageSize}, after: $after) { pageInfo { hasNextPage endCursor } nodes { ${fields} } }
    } }
  }`;
  const page = z.object({
    pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
    nodes: z.array(node),
  });
  const reply = z.object({
    viewer: z.object({ login: z.string() }),
    repository: z.object({ pullRequest: z.record(z.literal(connection), page) }),
  });

  let after: string | null = null;
  for (;;) {
    const variables: Record<string, unknown> = { number: subject.pull, after };
    const { viewer, repository } = await client.query({ ...purpose, text, variables, reply });
    const { pageInfo, nodes } = repository.pullRequest[connection];
    yield { viewer: viewer.login, nodes };
    if (!pageInfo.hasNextPage) return;
    if (pageInfo.endCursor === null || pageInfo.endCursor === after) {
      throw new GitHubFailure(purpose, { kind: "unclear", detail: "the next page could not be reached" });
    }
    after = pageInfo.endCursor;
  }
}
