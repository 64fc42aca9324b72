import { DemurError } from "@demur/engine";
import { folded } from "../forge/fold.js";
import type { Amendment, Conversation, Forge, Remote } from "../forge/forge.js";
import { linksTo } from "../forge/links.js";
import { asFailure } from "../forge/request-failure.js";
import type { MergeRequestAddress } from "./address.js";
import { createClient, type GitLabAccess, type GitLabClient } from "./api/client.js";
import { DIALECT } from "./dialect.js";
import { jobOf } from "./pipeline.js";
import { DEVELOPER, MAINTAINER, readAccessLevel, readIdentity } from "./read/account.js";
import { Authorship } from "./read/authorship.js";
import {
  begunByUs,
  commandNotes,
  commandsOf,
  conversationOf,
  participantsOf,
  partsOf,
  untrustedMarkers,
} from "./read/conversation.js";
import { type Discussion, listDiscussions, type User } from "./read/discussions.js";
import { readFormerLogins } from "./read/former-tokens.js";
import { issueTracker } from "./read/issues.js";
import {
  type MergeRequest,
  type MergeRequestLocation,
  noteUrl,
  readEndedLike,
  readMergeRequest,
} from "./read/merge-request.js";
import { TOKEN_ADVICE } from "./token.js";
import { type NoteWriter, noteWriter } from "./write/notes.js";
import { post } from "./write/post.js";

/** Fails at once, before anything is fetched or paid for, when the address is wrong or the token will not do. */
export async function openMergeRequest(
  address: MergeRequestAddress & GitLabAccess & { publish?: boolean },
): Promise<Forge> {
  const client = createClient(address);
  const { userId: selfId, isReadOnly } = await readIdentity(client);
  if (address.publish && isReadOnly) {
    throw new DemurError(`GITLAB_TOKEN may read but not post, so nothing was reviewed.\n${TOKEN_ADVICE}`);
  }
  const forge = forgeOver(client, { ...address, selfId }, await readMergeRequest(client, address));
  return { ...forge, job: jobOf(address.env, address) };
}

export function forgeOver(
  client: GitLabClient,
  access: GitLabAccess & { selfId: number },
  opened: MergeRequest,
): Forge {
  const { server, selfId } = access;
  let latest = opened;
  let listed: Discussion[] | undefined;
  let isFirstAsking = true;
  const { location } = latest;
  const authorship = new Authorship(client);
  const writer = noteWriter(client, location, (note) => authorship.vouchFor(note));
  const participants = new Map<string, User>();

  async function readConversation(trusted: readonly string[]): Promise<Conversation> {
    const trust = { selfId, trusted };
    listed = await listDiscussions(client, location);
    const discussions = begunByUs(listed, trust);
    const commands = commandNotes(listed);
    for (const user of participantsOf([...discussions, { notes: commands }])) participants.set(user.username, user);
    const written = [...discussions.map(({ first }) => first), ...commands];
    const failure = await authorship.learn(location, written, [...participants.keys()]).catch(asFailure);
    const { reviews, threads } = conversationOf(discussions, { location, trust, authorship });
    const untrusted = untrustedMarkers(listed, trust);
    if (!failure) return { reviews, threads, untrusted, commands: commandsOf(commands, authorship) };
    const unreadable = `GitLab would not say who edited the notes, or who is a bot: ${failure.detail}`;
    return { reviews, threads: threads.map((thread) => ({ ...thread, resolved: undefined })), unreadable };
  }

  async function hasRole(login: string, level: number): Promise<boolean> {
    const user = participants.get(login);
    return user !== undefined && (await readAccessLevel(client, location.projectId, user)) >= level;
  }

  async function hasArrived(tag: string): Promise<boolean> {
    const discussions = begunByUs(await listDiscussions(client, location), { selfId, trusted: [] });
    return discussions.some(({ first }) => !first.resolved && first.body.endsWith(tag));
  }

  return {
    dialect: DIALECT,
    async readPull() {
      // The reading that opened the forge answers the first.
      if (!isFirstAsking) latest = await readMergeRequest(client, { ...location, server });
      isFirstAsking = false;
      return latest.pull;
    },
    remoteOf: ({ head }) => remoteOf(access, location, head),
    readConversation,
    isWriter: (login) => hasRole(login, DEVELOPER),
    isMaintainer: (login) => hasRole(login, MAINTAINER),
    post(draft) {
      const diffRefs = latest.pull.head === draft.pull.head ? latest.diffRefs : undefined;
      return post(draft, {
        writer,
        diffRefs,
        hasArrived,
        waitOut: client.waitOut,
        urlOf: (id) => noteUrl(location, id),
      });
    },
    amend: (amendment) => amend(writer, amendment),
    issues: issueTracker(client, location.projectId),
    async endedLike(pull) {
      const ended = await readEndedLike(client, { pull, location }, server);
      return ended.map((each) => ({
        ...each.pull,
        name: `!${each.location.number}`,
        forge: forgeOver(client, access, each),
      }));
    },
    async formerLogins() {
      listed ??= await listDiscussions(client, location);
      return readFormerLogins(client, listed, { projectId: location.projectId, selfId });
    },
  };
}

function remoteOf(
  { server, token, env }: GitLabAccess,
  { project, number }: MergeRequestLocation,
  head: string,
): Remote {
  const projectUrl = `${server.url}/${project}`;
  return {
    url: `${projectUrl}.git`,
    token,
    // Where git access is "Only SSH", a job's own token is the one that still fetches over HTTP.
    standby: env.CI_JOB_TOKEN ? { user: "gitlab-ci-token", token: env.CI_JOB_TOKEN } : undefined,
    tokenAdvice: TOKEN_ADVICE,
    headRef: `refs/merge-requests/${number}/head`,
    links: linksTo(`${projectUrl}/-`, head, "-"),
  };
}

async function amend(writer: NoteWriter, amendment: Amendment): Promise<void> {
  if (amendment.kind === "edit-review") return writer.editNote(amendment.review.id, amendment.body);
  if (amendment.kind === "fold-review" && amendment.review.editable) {
    return writer.editNote(amendment.review.id, folded(amendment.review.body));
  }
  if (!("thread" in amendment)) return;
  const { discussionId, noteId } = partsOf(amendment.thread);
  if (amendment.kind === "edit-thread") return writer.editNote(noteId, amendment.body);
  if (amendment.kind === "resolve-thread") return writer.setResolved(discussionId, true);
  if (amendment.kind === "reopen-thread") return writer.setResolved(discussionId, false);
}
