import * as z from "zod";

const ACTOR = "{ __typename login }";

/** The fields that tell who wrote a review or a comment, and who has changed it since. */
export const WRITING_FIELDS = `body viewerDidAuthor author ${ACTOR} lastEditedAt editor ${ACTOR}
  userContentEdits(first: 100) { totalCount nodes { editor ${ACTOR} } }`;

export const actor = z.object({ __typename: z.string(), login: z.string() });

export const writing = z.object({
  body: z.string(),
  viewerDidAuthor: z.boolean().nullish(),
  author: actor.nullish(),
  lastEditedAt: z.string().nullish(),
  editor: actor.nullish(),
  userContentEdits: z
    .object({ totalCount: z.number(), nodes: z.array(z.object({ editor: actor.nullish() }).nullable()).nullish() })
    .nullish(),
});

export type Actor = z.infer<typeof actor>;
export type Writing = z.infer<typeof writing>;

/** GraphQL drops a bot's suffix. It is put back, or a user named "github-actions" could pass for the bot. */
export function loginOf({ __typename, login }: Actor): string {
  return __typename === "Bot" && !isBot(login) ? `${login}[bot]` : login;
}

export function isBot(login: string): boolean {
  return login.endsWith("[bot]");
}

export function sameLogin(a: string, b: string | undefined): boolean {
  return a.toLowerCase() === b?.toLowerCase();
}

export function isTrusted({ author, viewerDidAuthor }: Writing, logins: readonly string[]): boolean {
  if (!author) return false;
  return viewerDidAuthor === true || logins.some((login) => sameLogin(login, loginOf(author)));
}

/** Every edit counts, not only the last. One whose editor cannot be named counts as somebody else's. */
export function isTampered({ author, lastEditedAt, editor, userContentEdits }: Writing): boolean {
  const editors = (userContentEdits?.nodes ?? []).map((edit) => edit?.editor);
  if (editors.length < (userContentEdits?.totalCount ?? 0)) return true;
  if (lastEditedAt || editor) editors.push(editor);
  return editors.some((each) => !each || !author || !sameLogin(loginOf(each), loginOf(author)));
}
