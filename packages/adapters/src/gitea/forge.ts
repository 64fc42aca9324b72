import type { Subject } from "@demur/marker";
import type { Forge } from "../forge/forge.js";
import { linksTo } from "../forge/links.js";
import { isSameBranch } from "../forge/predecessors.js";
import { sameLogin } from "../forge/pull.js";
import type { RestClient } from "../forge/rest.js";
import { createClient, type GiteaAccess } from "./client.js";
import { DIALECT } from "./dialect.js";
import { type GiteaUser, isWriter, readSelf, requirePush, requireScope } from "./read/account.js";
import { type GiteaPage, readPage } from "./read/page.js";
import { issueTracker, listPulls, type PullReading, readPull, readSiblings } from "./read/pulls.js";
import type { Seal } from "./seals.js";
import { TOKEN_ADVICE } from "./token.js";
import { acknowledge, amend, post, type ReviewTarget } from "./write/reviews.js";
import { statusBoard } from "./write/statuses.js";

/** A pull request on a Gitea or a Forgejo. Nothing is sent until it is read. */
export function openPullRequest(access: GiteaAccess & { number: number }): Forge {
  const client = createClient(access);
  let identity: Promise<GiteaUser> | undefined;
  const whoAmI = (): Promise<GiteaUser> => (identity ??= readSelf(client));
  return forgeOver({ access, client, whoAmI }, { repository: access.repository, pull: access.number });
}

export interface GiteaConnection {
  access: GiteaAccess;
  client: RestClient;
  whoAmI(): Promise<GiteaUser>;
}

/** A pull request that a list has shown. Its commands are of no use to whoever reads that. */
export function listedForge(connection: GiteaConnection, listed: PullReading): Forge {
  return forgeOver(connection, listed.pull.subject, { ...listed, commentCount: 0 });
}

function forgeOver(connection: GiteaConnection, named: Subject, listed?: PullReading): Forge {
  const { access, client, whoAmI } = connection;
  let latest = listed;
  let page: GiteaPage | undefined;
  let hasSetStatus = false;
  const unsealed: Seal[] = [];
  const subject = (): Subject => latest?.pull.subject ?? named;

  async function refresh(): Promise<PullReading> {
    await whoAmI();
    latest = await readPull(client, subject());
    return latest;
  }

  async function read(trusted: readonly string[]): Promise<GiteaPage> {
    page = await readPage(client, latest ?? (await refresh()), { self: await whoAmI(), trusted }, page);
    return page;
  }

  async function target(head?: string): Promise<ReviewTarget> {
    const { pull } = latest ?? (await refresh());
    return {
      client,
      subject: pull.subject,
      head: head ?? pull.head,
      self: await whoAmI(),
      page: page ?? (await read([])),
      unsealed,
    };
  }

  return {
    dialect: DIALECT,
    readPull: async () => (await refresh()).pull,
    remoteOf: ({ subject: { repository }, head }) => ({
      url: `${access.serverUrl}/${repository}.git`,
      token: access.token,
      tokenAdvice: TOKEN_ADVICE,
      // A runner may know the server by a name that people do not.
      links: linksTo(latest?.repository.html_url ?? `${access.serverUrl}/${repository}`, head, "-L", "src/commit"),
    }),
    readConversation: async (trusted) => (await read(trusted)).conversation,
    async isWriter(login) {
      // Only the author and writers may resolve.
      const hasResolved = page?.conversation.threads.some(({ resolved }) => sameLogin(login, resolved?.by?.login));
      return (hasResolved && !sameLogin(login, latest?.pull.author)) || isWriter(client, subject().repository, login);
    },
    async checkWriting({ setsStatus }) {
      if (setsStatus && latest) requirePush(latest.repository);
      if (!hasSetStatus) await requireScope(client, subject().repository, "write:repository");
      // Without this scope, earlier reviews only go unfolded. That is not worth a request on every push.
      if (!page?.own.length) await requireScope(client, subject().repository, "write:issue");
    },
    post: async (draft) => post(await target(draft.pull.head), draft),
    amend: async (amendment) => amend(await target(), amendment),
    async acknowledge(comment) {
      await acknowledge({ client, subject: (latest ?? (await refresh())).pull.subject }, comment);
    },
    async siblingsAt(head) {
      const siblings = await readSiblings(client, subject(), head);
      return siblings.map((each) => ({ pull: each.pull, forge: listedForge(connection, each) }));
    },
    async endedLike({ head, source }) {
      const ended = await listPulls(client, subject().repository, "closed");
      return ended
        .filter(
          ({ pull }) => pull.subject.pull !== named.pull && (pull.head === head || isSameBranch(pull.source, source)),
        )
        .sort((a, b) => b.pull.subject.pull - a.pull.subject.pull)
        .map((each) => ({ ...each.pull, name: `#${each.pull.subject.pull}`, forge: listedForge(connection, each) }));
    },
    issues: issueTracker(client, named.repository),
    statuses: statusBoard(
      () => ({ ...access, repository: subject().repository }),
      `${access.serverUrl}/${named.repository}/pulls/${named.pull}`,
      () => (hasSetStatus = true),
    ),
  };
}
