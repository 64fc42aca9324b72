import { sameName } from "@demur/engine";
import * as z from "zod";
import { acknowledgements } from "../forge/command.js";
import type { Forge } from "../forge/forge.js";
import { linksTo } from "../forge/links.js";
import { sharesWork } from "../forge/predecessors.js";
import { type GiteaAccess, GiteaApi } from "./api.js";
import { DIALECT } from "./dialect.js";
import { isWriter, requirePush, requireScope } from "./read/access.js";
import { conversationOf, type GiteaPage } from "./read/conversation.js";
import { readPage } from "./read/page.js";
import { issueTracker, listPulls, type PullReading, readPull, readSiblings } from "./read/pulls.js";
import type { Seal } from "./seals.js";
import { TOKEN_ADVICE } from "./token.js";
import { amend, post, type WriteTarget } from "./write/reviews.js";
import { statusBoard } from "./write/statuses.js";
import { clearDraft } from "./write/submit.js";

/** A pull request on a Gitea or a Forgejo. Nothing is sent until it is read. */
export function openPullRequest(access: GiteaAccess & { number: number }): Forge {
  return forgeOver(new GiteaApi(access), access, access.number);
}

/** `listed` is the pull request as a list has shown it. Whoever reads such a one has no use for its commands. */
export function forgeOver(api: GiteaApi, access: GiteaAccess, number: number, listed?: PullReading): Forge {
  let latest = listed && { ...listed, commentCount: 0 };
  let page: GiteaPage | undefined;
  let hasSetStatus = false;
  const unsealed: Seal[] = [];
  const other = (each: PullReading): Forge => forgeOver(api, access, each.pull.subject.pull, each);
  const apiFor = (signal?: AbortSignal): GiteaApi =>
    signal ? new GiteaApi({ ...access, repository: api.repository, signal }) : api;

  async function refresh(): Promise<PullReading> {
    await api.self();
    latest = await readPull(api, number);
    api.repository = latest.pull.subject.repository;
    return latest;
  }

  function target(): WriteTarget {
    if (!latest || !page) throw new Error("A pull request has to be read before it is written to.");
    return { api, head: latest.pull.head, page, unsealed };
  }

  return {
    dialect: DIALECT,
    readPull: async () => (await refresh()).pull,
    remoteOf: ({ head }) => ({
      url: `${access.serverUrl}/${api.repository}.git`,
      token: access.token,
      tokenAdvice: TOKEN_ADVICE,
      // A runner may know the server by a name that people do not.
      links: linksTo(latest?.repository.html_url ?? "", head, "-L", "src/commit"),
    }),
    async readConversation(trusted) {
      const [{ commentCount }, believed] = [latest ?? (await refresh()), { self: await api.self(), trusted }];
      page = await readPage(api, { pull: number, commentCount }, believed, page);
      return conversationOf(page, believed);
    },
    async isWriter(login) {
      // Only the author and writers may resolve.
      const hasResolved = page?.inline.some(({ resolver }) => sameName(login, resolver?.login));
      return (await isWriter(api, login)) ?? (hasResolved === true && !sameName(login, latest?.pull.author));
    },
    async checkWriting({ setsStatus }) {
      if (setsStatus && latest) requirePush(latest.repository);
      if (!hasSetStatus) await requireScope(api, "write:repository");
      // Without this scope, earlier reviews only go unfolded. That is not worth a request on every push.
      if (!page?.own.length) await requireScope(api, "write:issue");
      await clearDraft(api, number, page?.reviews ?? []);
    },
    post: async (draft) => post(target(), draft),
    amend: async (amendment) => amend(target(), amendment),
    async acknowledge(comment) {
      for (const { path, to, body } of acknowledgements(number, comment)) await api.post(path, to, body, z.unknown());
    },
    siblingsAt: async (head) =>
      (await readSiblings(api, number, head)).map((each) => ({ ...each, forge: other(each) })),
    endedLike: async (own) =>
      (await listPulls(api, "closed"))
        .filter(({ pull }) => pull.subject.pull !== number && sharesWork(pull, own))
        .sort((a, b) => b.activeAt - a.activeAt)
        .map((each) => ({ ...each.pull, name: each.name, forge: other(each) })),
    issues: issueTracker(api),
    statuses: statusBoard(apiFor, `${access.serverUrl}/${api.repository}/pulls/${number}`, () => (hasSetStatus = true)),
  };
}
