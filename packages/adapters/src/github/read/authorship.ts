import { sameName } from "@demur/engine";
import * as z from "zod";
import type { Person } from "../../forge/forge.js";

/** A body's history is read in one page of 100, and one that is longer counts as tampered with. */
const MAX_EDITS = 80;

export const ACTOR = "{ __typename login }";

/** The fields that tell who wrote a review or a comment, and who has changed it since. */
export const WRITING_FIELDS = `body viewerDidAuthor author ${ACTOR} lastEditedAt editor ${ACTOR}
  userContentEdits(first: 100) { totalCount nodes { editedAt editor ${ACTOR} } }`;

export const actor = z.object({ __typename: z.string(), login: z.string() });

export const writing = z.object({
  body: z.string(),
  viewerDidAuthor: z.boolean().nullish(),
  author: actor.nullish(),
  lastEditedAt: z.string().nullish(),
  editor: actor.nullish(),
  userContentEdits: z
    .object({
      totalCount: z.number(),
      nodes: z.array(z.object({ editedAt: z.string().nullish(), editor: actor.nullish() }).nullable()).nullish(),
    })
    .nullish(),
});

type Actor = z.infer<typeof actor>;
type EditRecord = z.infer<typeof writing>;

/** GraphQL drops a bot's suffix. It is put back, or a user named "github-actions" could pass for the bot. */
function loginOf({ __typename, login }: Actor): string {
  return __typename === "Bot" && !login.endsWith("[bot]") ? `${login}[bot]` : login;
}

export function personOf(who: Actor): Person {
  return { login: loginOf(who), isBot: isBot(loginOf(who)) };
}

/** Copilot's login can lack the suffix, and where the schema wants a User, so does its type. */
export function isBot(login: string): boolean {
  return login.endsWith("[bot]") || sameName(login, "Copilot");
}

export function isTrusted(
  { author, viewerDidAuthor }: Pick<EditRecord, "author" | "viewerDidAuthor">,
  logins: readonly string[],
): boolean {
  if (!author) return false;
  return viewerDidAuthor === true || logins.some((login) => sameName(login, loginOf(author)));
}

/** Every edit counts, not only the last. One whose editor cannot be named counts as somebody else's. */
export function isTampered({ author, lastEditedAt, editor, userContentEdits }: EditRecord): boolean {
  const editors = (userContentEdits?.nodes ?? []).map((edit) => edit?.editor);
  if (editors.length < (userContentEdits?.totalCount ?? 0)) return true;
  if (lastEditedAt || editor) editors.push(editor);
  return editors.some((each) => !each || !author || !sameName(loginOf(each), loginOf(author)));
}

/** An edit by any identity but its author's would count as damage. */
export function isEditable(node: EditRecord, viewer: string): boolean {
  return isTrusted(node, [viewer]) && !isTampered(node) && (node.userContentEdits?.totalCount ?? 0) < MAX_EDITS;
}

/** In milliseconds: the time of the newest edit, or else of `createdAt`. */
export function writtenAt({ userContentEdits }: EditRecord, createdAt: string | null | undefined): number | undefined {
  const times = [createdAt, ...(userContentEdits?.nodes ?? []).map((edit) => edit?.editedAt)];
  const known = times.flatMap((time) => (time ? [Date.parse(time)] : []));
  return known.length > 0 ? Math.max(...known) : undefined;
}
