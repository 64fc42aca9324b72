import { buildSchema, graphql } from "graphql";
import type { ApiReply, ApiRequest } from "../api-server.js";
import type { HostedMergeRequest } from "./merge-request.js";

/** The part of GitLab's schema that tells what REST does not: who edited a note, and who is a bot. */
const SCHEMA = buildSchema(`
  type Query { project(fullPath: ID!): Project }
  type Project { mergeRequest(iid: String!): MergeRequest }
  type MergeRequest { notes(first: Int, after: String): NoteConnection! }
  type NoteConnection { nodes: [Note], pageInfo: PageInfo! }
  type PageInfo { hasNextPage: Boolean!, endCursor: String }
  type Note { id: ID!, body: String!, createdAt: String!, updatedAt: String!, author: UserCore, lastEditedBy: UserCore, resolvedBy: UserCore }
  type UserCore { username: String!, bot: Boolean! }
`);

export async function answerGraphql(
  mergeRequests: readonly HostedMergeRequest[],
  projectPath: string,
  { body }: ApiRequest,
): Promise<ApiReply> {
  function mergeRequest({ iid }: { iid: string }): object | undefined {
    const found = mergeRequests.find((each) => String(each.iid) === iid);
    return found && nodeOf(found);
  }
  const rootValue = {
    project: ({ fullPath }: { fullPath: string }) => (fullPath === projectPath ? { mergeRequest } : null),
  };
  const variableValues = body.variables as Record<string, unknown>;
  return {
    status: 200,
    body: await graphql({ schema: SCHEMA, source: String(body.query), variableValues, rootValue }),
  };
}

function nodeOf(mergeRequest: HostedMergeRequest): object {
  const user = (name: string | undefined): object | null => (name ? mergeRequest.accounts.named(name) : null);
  const all = mergeRequest.discussions
    .flatMap((discussion) => discussion.notes.map((note) => ({ note, discussion })))
    .sort((a, b) => a.note.id - b.note.id);

  function notes({ first = 100, after }: { first?: number; after?: string | null }): object {
    const start = Number(after ?? 0);
    const end = start + Math.min(first, 100);
    const readable = all.slice(start, end).filter(({ discussion }) => !discussion.hidden);
    return {
      pageInfo: { hasNextPage: end < all.length, endCursor: String(end) },
      nodes: readable.map(({ note, discussion }) => ({
        id: `gid://gitlab/${discussion.position ? "DiffNote" : "Note"}/${note.id}`,
        body: note.body,
        createdAt: note.createdAt,
        updatedAt: note.updatedAt,
        author: user(note.author),
        lastEditedBy: user(note.editor ?? mergeRequest.editorOfUnedited),
        resolvedBy: user(note.system ? undefined : discussion.resolved?.by),
      })),
    };
  }

  return { notes };
}
