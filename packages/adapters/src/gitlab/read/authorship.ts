import * as z from "zod";
import type { GitLabClient } from "../api/client.js";
import type { Note } from "./discussions.js";
import type { MergeRequestLocation } from "./merge-request.js";

const QUERY = `query ($project: ID!, $number: String!, $after: String) {
  project(fullPath: $project) { mergeRequest(iid: $number) { notes(first: 100, after: $after) {
    pageInfo { hasNextPage endCursor }
    nodes { id createdAt updatedAt author { username bot } lastEditedBy { username } resolvedBy { username bot } }
  } } }
}`;

/** The user to whom GitLab gives whatever a deleted one did. */
export const GHOST = "ghost";

const account = z.object({ username: z.string(), bot: z.boolean() }).nullable();
const node = z.object({
  id: z.string(),
  createdAt: z.string(),
  updatedAt: z.string(),
  author: account,
  lastEditedBy: z.object({ username: z.string() }).nullable(),
  resolvedBy: account,
});
const notes = z.object({
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
  nodes: z.array(node.nullable()),
});
const reply = z.object({ project: z.object({ mergeRequest: z.object({ notes }) }) });

/**
 * What REST does not tell: whether someone else edited a note, and who is a bot. A run reads its history several times,
 * so GraphQL is asked again only when a text or a name is new. What it has not vouched for counts as edited, or a bot.
 */
export class Authorship {
  private readonly texts = new Map<number, { body: string; otherEditor?: string }>();
  /** An older GitLab names the ghost as the editor of a note that has none. One that was never updated shows that. */
  private ghostMeansNobody = false;
  private readonly bots = new Map<string, boolean>();

  constructor(private readonly client: GitLabClient) {}

  isIntact({ id, body }: Note): boolean {
    const text = this.texts.get(id);
    if (text?.body !== body) return false;
    return text.otherEditor === undefined || (text.otherEditor === GHOST && this.ghostMeansNobody);
  }

  isBot(username: string): boolean {
    return this.bots.get(username) ?? true;
  }

  /** For a note that this token has just written, as GitLab stored it. */
  vouchFor({ id, body }: Pick<Note, "id" | "body">): void {
    this.texts.set(id, { body });
  }

  /** `written` must have been read before this call, so that no edit can fall between the editor and the text. */
  async learn(location: MergeRequestLocation, written: readonly Note[], usernames: readonly string[]): Promise<void> {
    const unknown = new Map(
      written.filter(({ id, body }) => this.texts.get(id)?.body !== body).map((each) => [each.id, each]),
    );
    const isDone = (): boolean => unknown.size === 0 && usernames.every((name) => this.bots.has(name));
    const to = `read who edited the notes of ${location.name}`;
    const cursors = new Set<string | null>();
    for (let after: string | null = null; !isDone() && !cursors.has(after); ) {
      cursors.add(after);
      const variables: object = { project: location.project, number: String(location.number), after };
      const { project } = await this.client.query({ text: QUERY, variables, to, reply });
      const { nodes, pageInfo } = project.mergeRequest.notes;
      for (const { id, createdAt, updatedAt, author, lastEditedBy, resolvedBy } of nodes.filter(
        (each) => each !== null,
      )) {
        for (const user of [author, resolvedBy]) if (user) this.bots.set(user.username, user.bot);
        this.ghostMeansNobody ||= lastEditedBy?.username === GHOST && createdAt === updatedAt;
        // The type in "gid://gitlab/DiffNote/12" varies. The number is REST's id.
        const note = unknown.get(Number(id.split("/").at(-1)));
        if (!note) continue;
        const otherEditor = lastEditedBy?.username === author?.username ? undefined : lastEditedBy?.username;
        this.texts.set(note.id, { body: note.body, otherEditor });
        unknown.delete(note.id);
      }
      if (!pageInfo.hasNextPage) return;
      after = pageInfo.endCursor;
    }
  }
}
