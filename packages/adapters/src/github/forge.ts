import type { Subject } from "@demur/marker";
import type { Forge, Pull, Remote } from "../forge/forge.js";
import { linksTo } from "../forge/links.js";
import { createClient, type GitHubAccess, type GitHubClient } from "./api/client.js";
import { DIALECT } from "./dialect.js";
import { type GitHubConversation, readConversation } from "./read/conversation.js";
import { readEndedLike } from "./read/ended.js";
import { issueTracker } from "./read/issues.js";
import { isWriter } from "./read/permission.js";
import { readPull, readPushes, readSiblings } from "./read/pull.js";
import { acknowledgeComment } from "./write/acknowledge.js";
import { amend } from "./write/amend.js";
import { clearPending } from "./write/pending-review.js";
import { postReview } from "./write/post-review.js";
import { listCommitStatuses, setCommitStatus } from "./write/status.js";

const TOKEN_ADVICE =
  'Check that the token may read the repository: a workflow needs "contents: read" in its permissions.';

export interface PullAccess extends GitHubAccess {
  number: number;
}

export function openPullRequest(access: PullAccess, client: GitHubClient = createClient(access)): Forge {
  let subject: Subject = { repository: access.repository, pull: access.number };
  let latest: GitHubConversation | undefined;

  const forgeOf = ({ pull }: Subject): Forge => openPullRequest({ ...access, number: pull }, client);

  async function makeWay(): Promise<void> {
    await clearPending(client, subject, latest?.pending);
    if (latest) latest.pending = undefined;
  }

  return {
    dialect: DIALECT,
    async readPull(): Promise<Pull> {
      const pull = await readPull(client, subject);
      subject = pull.subject;
      return pull;
    },
    remoteOf: (pull) => remoteOf(pull, access),
    async readConversation(trusted): Promise<GitHubConversation> {
      latest = await readConversation(client, subject, trusted);
      return latest;
    },
    isWriter: (login) => isWriter(client, login),
    post: (draft) => postReview(client, draft, makeWay),
    async amend(amendment): Promise<void> {
      if (amendment.kind === "reply") await makeWay();
      await amend(client, subject, latest?.nodeIds, amendment);
    },
    async siblingsAt(head): Promise<{ forge: Forge; pull: Pull }[]> {
      const siblings = latest?.unshared === head ? [] : await readSiblings(client, subject, head);
      return siblings.map((pull) => ({ pull, forge: forgeOf(pull.subject) }));
    },
    endedLike: async (pull) =>
      (await readEndedLike(client, pull)).map((each) => ({ ...each, forge: forgeOf(each.subject) })),
    pushesTo: (pull) => readPushes(client, pull),
    issues: issueTracker(client, () => subject),
    statuses: {
      url: `${access.host.serverUrl}/${access.repository}/pull/${access.number}`,
      list: (sha) => listCommitStatuses(access, sha),
      set: (status, { isWanted, signal = access.signal } = {}) =>
        setCommitStatus({ ...access, signal }, status, isWanted),
    },
    acknowledge: (comment) => acknowledgeComment(access, { ...comment, number: access.number }),
  };
}

function remoteOf({ subject, head }: Pull, { host, token }: GitHubAccess): Remote {
  const url = `${host.serverUrl}/${subject.repository}`;
  return { url: `${url}.git`, token, tokenAdvice: TOKEN_ADVICE, links: linksTo(url, head, "-L") };
}
