import { FORGE_CONTRACT, type ForgeStage } from "@demur/adapters/forge";
import { openPullRequest } from "@demur/adapters/gitea";
import { afterAll, beforeAll, it, onTestFinished } from "vitest";
import { type GiteaDaemon, startGitea } from "./server.js";

let gitea: GiteaDaemon;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

async function stage(): Promise<ForgeStage> {
  const { author, maintainer, bot } = gitea;
  const { fullName, proxy, env, open, close } = await gitea.createRepository({ "README.md": "A shop\n" });
  onTestFinished(close);
  // Gitea opens no pull request without a commit.
  const pull = await open({ "NOTES.md": "Nothing yet\n" });
  const accountOf = (login) => (login === author.login ? author : maintainer);
  const commentOf = async (thread) => (await pull.comments()).find(({ id }) => String(id) === thread.id);
  return {
    env,
    people: { author: author.login, writer: maintainer.login },
    open: () =>
      openPullRequest({ serverUrl: proxy.url, repository: fullName, number: pull.number, token: bot.token, env }),
    push: (files) => pull.push(files),
    postAsAuthor: (body) => author.api("POST", `${pull.path}/reviews`, { event: "COMMENT", body }),
    reply: async (thread, login, body) => pull.reply(accountOf(login), await commentOf(thread), body),
    setResolved: async (thread, login) =>
      (login ? pull.resolve : pull.unresolve)(accountOf(login), await commentOf(thread)),
    edit: async (thread, body) => pull.edit(maintainer, await commentOf(thread), body),
    remove: async (thread) => pull.delete(maintainer, await commentOf(thread)),
    refuseReading() {
      proxy.intercept = ({ path }) => (path.endsWith("/reviews") ? 403 : undefined);
    },
  };
}

it.each(FORGE_CONTRACT)("$name", async ({ check }) => check(await stage()));
