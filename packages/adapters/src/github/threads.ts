import type { Subject } from "@demur/marker";
import * as z from "zod";
import type { Client } from "./client.js";
import { pagesOf } from "./pages.js";
import { actor, isTampered, isTrusted, loginOf, WRITING_FIELDS, writing } from "./writing.js";

/** GitHub has answered larger reviews with a 502, or refused them. */
export const MAX_COMMENTS = 25;

export interface Thread {
  /** Of its first comment. */
  body: string;
  tampered: boolean;
  url: string;
  /** Present once it is resolved. GitHub does not always say by whom. */
  resolved?: { by?: string };
}

const comment = writing.extend({ url: z.string() });
const comments = z.object({ nodes: z.array(comment) });

const threadListing = {
  what: "the threads",
  connection: "reviewThreads",
  fields: `isResolved resolvedBy { __typename login } comments(first: 1) { nodes { url ${WRITING_FIELDS} } }`,
  node: z.object({ isResolved: z.boolean(), resolvedBy: actor.nullish(), comments }),
} as const;

const commentListing = {
  what: "the earlier comments",
  connection: "reviews",
  fields: `state comments(first: ${MAX_COMMENTS}) { nodes { url ${WRITING_FIELDS} } }`,
  node: z.object({ state: z.string(), comments }),
  // Each comment's edits are a list too, and GitHub charges for the product of the sizes.
  pageSize: 50,
} as const;

/** The threads that the token's own identity or one of `trusted` opened, oldest first. */
export async function listThreads(client: Client, subject: Subject, trusted: readonly string[]): Promise<Thread[]> {
  const threads: Thread[] = [];
  for await (const { viewer, nodes } of pagesOf(client, subject, threadListing)) {
    for (const { isResolved, resolvedBy, comments } of nodes) {
      const [first] = comments.nodes;
      if (!first || !isTrusted(first, [viewer, ...trusted])) continue;
      const resolved = isResolved ? { by: resolvedBy ? loginOf(resolvedBy) : undefined } : undefined;
      threads.push({ ...threadOf(first), resolved });
    }
  }
  return threads;
}

/** The same threads by way of their reviews, which do not know whether they are resolved. */
export async function listComments(client: Client, subject: Subject, trusted: readonly string[]): Promise<Thread[]> {
  const threads: Thread[] = [];
  for await (const { viewer, nodes } of pagesOf(client, subject, commentListing)) {
    for (const each of nodes.flatMap(({ state, comments }) => (state === "PENDING" ? [] : comments.nodes))) {
      if (isTrusted(each, [viewer, ...trusted])) threads.push(threadOf(each));
    }
  }
  return threads;
}

function threadOf(first: z.infer<typeof comment>): Thread {
  return { body: first.body, tampered: isTampered(first), url: first.url };
}
