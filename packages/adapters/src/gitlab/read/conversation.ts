import { sameName } from "@demur/engine";
import { decodeMarker, decodeTag } from "@demur/marker";
import { parseCommand } from "../../forge/command.js";
import { isFolded } from "../../forge/fold.js";
import type { CommandComment, Conversation, Person, PostedReview, Thread } from "../../forge/forge.js";
import { markersByAuthor } from "../../forge/marks.js";
import type { Authorship } from "./authorship.js";
import { type Discussion, type Note, resolutionOf, type User } from "./discussions.js";
import { type MergeRequestLocation, noteUrl } from "./merge-request.js";

/** Whose notes are believed. */
export interface Trust {
  /** The id of the token's own user. */
  selfId: number;
  trusted: readonly string[];
}

/** A discussion that a trusted user began. */
export interface Begun extends Discussion {
  first: Note;
}

export function begunByUs(discussions: readonly Discussion[], trust: Trust): Begun[] {
  return discussions
    .flatMap(({ id, notes }) =>
      notes[0] && !notes[0].system && isTrusted(notes[0], trust) ? [{ id, notes, first: notes[0] }] : [],
    )
    .sort((a, b) => a.first.id - b.first.id);
}

export function untrustedMarkers(discussions: readonly Discussion[], trust: Trust): Conversation["untrusted"] {
  const others = discussions.flatMap(({ notes: [first] }) => (first && !isTrusted(first, trust) ? first : []));
  return markersByAuthor(others.map(({ author, body }) => ({ login: author?.username, body })));
}

/** The notes that are addressed to demur, wherever they stand, oldest first. */
export function commandNotes(discussions: readonly Discussion[]): Note[] {
  return discussions
    .flatMap(({ notes }) => notes.filter(({ system, body }) => !system && parseCommand(body, "").kind !== "none"))
    .sort((a, b) => a.id - b.id);
}

/** A Maintainer can edit anyone's note, and would then be giving a command in that person's name. */
export function commandsOf(
  notes: readonly Note[],
  authorship: Pick<Authorship, "isIntact" | "isBot">,
): CommandComment[] {
  return notes.flatMap((note) => {
    if (!note.author || !authorship.isIntact(note)) return [];
    const author = { login: note.author.username, isBot: authorship.isBot(note.author.username) };
    return [{ id: note.id, author, body: note.body, createdAt: new Date(note.created_at) }];
  });
}

/** Everyone who wrote in these discussions or resolved one. */
export function participantsOf(discussions: readonly Pick<Discussion, "notes">[]): User[] {
  const written = discussions.flatMap(({ notes }) => notes.filter(({ system }) => !system));
  return written.flatMap(({ author, resolved_by }) => [author ?? [], resolved_by ?? []].flat());
}

export function conversationOf(
  discussions: readonly Begun[],
  context: { location: MergeRequestLocation; trust: Trust; authorship: Pick<Authorship, "isIntact" | "isBot"> },
): Pick<Conversation, "reviews" | "threads"> {
  const { location, trust, authorship } = context;
  const personOf = (user: User | null | undefined): Person | undefined =>
    user ? { login: user.username, isBot: authorship.isBot(user.username) } : undefined;
  const writingOf = (note: Note): Pick<Thread, "url" | "body" | "tampered" | "editable"> => ({
    url: noteUrl(location, note.id),
    body: note.body,
    tampered: !authorship.isIntact(note),
    // GitLab keeps only the last editor, so an edit of ours would hide someone else's.
    editable: authorship.isIntact(note) && note.author?.id === trust.selfId,
  });

  const reviews: PostedReview[] = [];
  const threads: Thread[] = [];
  for (const discussion of discussions) {
    const { id, first, notes } = discussion;
    if (!isThread(first)) {
      reviews.push({
        ...writingOf(first),
        id: String(first.id),
        byBot: personOf(first.author)?.isBot ?? true,
        folded: isFolded(first.body),
        writtenAt: first.updated_at,
      });
      continue;
    }
    const resolution = resolutionOf(discussion);
    const replies = notes.slice(1).filter(({ system }) => !system);
    threads.push({
      ...writingOf(first),
      id: `${id}/${first.id}`,
      resolvable: true,
      resolved: resolution && { by: personOf(resolution.by) },
      replies: replies.map((note) => ({
        id: String(note.id),
        author: personOf(note.author),
        body: note.body,
        trusted: isTrusted(note, trust),
      })),
    });
  }
  return { reviews, threads };
}

/** A thread's id holds two, since GitLab resolves a discussion but edits a note. */
export function partsOf({ id }: Thread): { discussionId: string; noteId: string } {
  const [discussionId = "", noteId = ""] = id.split("/");
  return { discussionId, noteId };
}

/** A reply turns a review into a resolvable discussion, so one without a position is told from a review by its tag. */
function isThread({ resolvable, position, body }: Note): boolean {
  if (!resolvable) return false;
  return Boolean(position) || (decodeTag(body) !== undefined && decodeMarker(body).kind === "absent");
}

function isTrusted({ author }: Note, { selfId, trusted }: Trust): boolean {
  return author?.id === selfId || trusted.some((login) => sameName(login, author?.username));
}
