import * as z from "zod";
import type { GitLabClient } from "../api/client.js";
import type { Note } from "../read/discussions.js";
import type { DiffRefs, MergeRequestLocation } from "../read/merge-request.js";
import type { LinePosition } from "./position.js";
import { withoutQuickActions } from "./quick-actions.js";

type Stored = Pick<Note, "id" | "body">;

/** Every write to a merge request. The two that add something are sent once, whatever the answer. */
export interface NoteWriter {
  addNote(body: string): Promise<Stored>;
  addDiscussion(body: string, position?: DiffRefs & LinePosition): Promise<void>;
  editNote(id: string, body: string): Promise<void>;
  setResolved(discussionId: string, resolved: boolean): Promise<void>;
}

const stored = z.object({ id: z.number(), body: z.string() });

/** `onStored` is told each text as GitLab has kept it. */
export function noteWriter(
  client: GitLabClient,
  { route, name }: MergeRequestLocation,
  onStored: (note: Stored) => void,
): NoteWriter {
  return {
    async addNote(text) {
      const body = { body: withoutQuickActions(text) };
      const note = await client.callOnce({
        route: `POST ${route}/notes`,
        to: `post the review on ${name}`,
        body,
        reply: stored,
      });
      onStored(note);
      return note;
    },
    async addDiscussion(text, position) {
      const { notes } = await client.callOnce({
        route: `POST ${route}/discussions`,
        to: `open a thread on ${name}`,
        body: { body: withoutQuickActions(text), position: position && { position_type: "text", ...position } },
        reply: z.object({ notes: z.tuple([stored], z.unknown()) }),
      });
      onStored(notes[0]);
    },
    async editNote(id, text) {
      const body = { body: withoutQuickActions(text) };
      onStored(
        await client.call({ route: `PUT ${route}/notes/${id}`, to: `edit a note on ${name}`, body, reply: stored }),
      );
    },
    async setResolved(discussionId, resolved) {
      await client.call({
        route: `PUT ${route}/discussions/${discussionId}`,
        to: `${resolved ? "resolve" : "reopen"} a thread on ${name}`,
        body: { resolved },
        reply: z.unknown(),
      });
    },
  };
}
