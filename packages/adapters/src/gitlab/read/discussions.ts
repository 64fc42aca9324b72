import * as z from "zod";
import { time } from "../../forge/time.js";
import type { GitLabClient } from "../api/client.js";
import type { MergeRequestLocation } from "./merge-request.js";

const user = z.object({ id: z.number(), username: z.string() });
const note = z.object({
  id: z.number(),
  body: z.string(),
  author: user.nullish(),
  system: z.boolean(),
  created_at: time,
  updated_at: time,
  position: z.unknown().optional(),
  resolvable: z.boolean().optional(),
  resolved: z.boolean().nullish(),
  resolved_by: user.nullish(),
  resolved_at: time.nullish(),
});
const discussion = z.object({ id: z.string().regex(/^\w+$/), notes: z.array(note) });

export type User = z.infer<typeof user>;
export type Note = z.infer<typeof note>;
export type Discussion = z.infer<typeof discussion>;

/** How long after its own resolving GitLab may write the note that gives it away. Either time may be rounded. */
const OWN_RESOLVING_MS = { from: -1000, to: 15_000 };

/** System notes are stored in English. Others follow a person's resolving too, as when a thread is moved to an issue. */
const OUTDATED = /^changed this (?:line|file) in\b/;

/** Every discussion that the token may read. A note on its own counts as one. */
export function listDiscussions(client: GitLabClient, { route, name }: MergeRequestLocation): Promise<Discussion[]> {
  return client.list({ route: `GET ${route}/discussions`, to: `list the earlier notes of ${name}`, reply: discussion });
}

/** Undefined while the discussion is open. `by` is absent when GitLab resolved it, or names nobody. */
export function resolutionOf({ notes }: Discussion): { by?: User } | undefined {
  const resolvable = notes.filter((each) => each.resolvable);
  if (resolvable.length === 0 || !resolvable.every((each) => each.resolved)) return undefined;
  if (resolvable.some((each) => wasResolvedByPush(each, notes))) return {};
  // The first note's, because a reply to a resolved discussion is born resolved, in the name of whoever wrote it.
  return { by: resolvable[0]?.resolved_by ?? undefined };
}

/**
 * A project can have GitLab resolve a discussion whose line a push changed. It does so in the pusher's name, and no API
 * tells that from a person's decision. Its only trace is the pusher's system note, "changed this line", just after.
 */
function wasResolvedByPush({ resolved_by, resolved_at }: Note, notes: readonly Note[]): boolean {
  return notes.some(({ system, body, author, created_at }) => {
    if (!system || !OUTDATED.test(body) || author?.id !== resolved_by?.id) return false;
    // Without a time to go by, the note's presence is doubt enough.
    const delayMs = created_at - (resolved_at ?? created_at);
    return delayMs >= OWN_RESOLVING_MS.from && delayMs <= OWN_RESOLVING_MS.to;
  });
}
