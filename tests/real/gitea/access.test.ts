import { inspectToken, openPullRequest } from "@demur/adapters/gitea";
import { flaw } from "@demur/testkit/scene";
import { afterAll, beforeAll, expect, it } from "vitest";
import { demurWith } from "../command.js";
import { openedOn } from "./library.js";
import { type GiteaDaemon, startGitea } from "./server.js";
import { until } from "./until.js";

const BLOCKED = { "pay.ts": flaw("twice") };
const ADVICE = /GITEA_TOKEN.*write:repository, write:issue and read:user/;

let gitea: GiteaDaemon;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

it("names the variable and its scopes for any token that will not do, before a model is called", async () => {
  const { host, model, open, run } = await openedOn(gitea, BLOCKED);
  const tokens = ["0".repeat(40), (await gitea.createUser("stranger")).token];
  for (const scopes of [
    ["read:repository", "write:issue", "read:user"],
    ["write:repository", "read:issue", "read:user"],
    ["write:repository", "write:issue"],
  ]) {
    const { login, token } = await gitea.createUser(`bot-${tokens.length}`, scopes);
    await gitea.owner.api("PUT", `/repos/${host.fullName}/collaborators/${login}`, { permission: "write" });
    tokens.push(token);
  }
  for (const token of tokens) await expect(run({}, open({ token }))).rejects.toThrow(ADVICE);
  await expect(run({ setsStatus: true }, open({ token: gitea.reader.token }))).rejects.toThrow(ADVICE);
  expect(model.calls).toEqual([]);
});

it("takes for writers only those whom the server shows to be such", async () => {
  const { owner, bot } = gitea;
  const writersOf = async (repository) => {
    const forge = openPullRequest({ serverUrl: gitea.url, repository, number: 1, token: bot.token, env: {} });
    return Promise.all(["author", "reader", "nobody"].map((login) => forge.isWriter(login)));
  };
  const { host } = await openedOn(gitea, BLOCKED);
  expect(await writersOf(host.fullName)).toEqual([true, false, false]);

  await owner.api("POST", "/orgs", { username: "acme" });
  await owner.api("POST", "/orgs/acme/repos", { name: "shop", private: true, auto_init: true });
  const addTeam = async (access, members) => {
    const units_map = { "repo.code": access, "repo.pulls": access, "repo.issues": access };
    const team = { name: access, permission: access, units_map, includes_all_repositories: true };
    const { id } = await owner.api("POST", "/orgs/acme/teams", team);
    for (const login of members) await owner.api("PUT", `/teams/${id}/members/${login}`);
  };
  await addTeam("write", ["author", "demur"]);
  expect(await writersOf("acme/shop")).toEqual([true, false, false]);
  await addTeam("read", ["reader"]);
  expect(await writersOf("acme/shop")).toEqual([false, false, false]);
  const access = { serverUrl: gitea.url, repository: "acme/shop", token: bot.token, env: {} };
  expect(await inspectToken(access)).toEqual({ login: "demur", knowsWriters: false });
  await owner.api("PUT", "/repos/acme/shop/collaborators/demur", { permission: "admin" });
  await owner.api("PUT", "/repos/acme/shop/collaborators/author", { permission: "write" });
  expect(await writersOf("acme/shop")).toEqual([true, false, false]);
});

it("takes nobody for a writer because they once resolved a thread", async () => {
  const { host, pull, open, run } = await openedOn(gitea, BLOCKED);
  await run();
  await pull.resolve(gitea.maintainer, (await pull.comments())[0]);
  await gitea.owner.api("PUT", `/repos/${host.fullName}/collaborators/maintainer`, { permission: "read" });
  const forge = open();
  await forge.readConversation([]);
  expect(await forge.isWriter("maintainer")).toBe(false);
});

it("takes a reader's push to refs/for for a fork, and the bot's resolving for no dismissal", async () => {
  const { repo, pull, open, run } = await openedOn(gitea, BLOCKED);
  const header = `Authorization: Basic ${btoa(`reader:${gitea.reader.token}`)}`;
  repo.git("config", `http.${gitea.url}/.extraHeader`, header);
  repo.git("push", "--quiet", "origin", "HEAD:refs/for/main/topic");
  const pushed = await until("it opens", () =>
    open({ number: 2 })
      .readPull()
      .catch(() => false),
  );
  expect([pushed.fork, (await open().readPull()).fork]).toEqual([true, false]);

  await run();
  await pull.resolve(gitea.bot, (await pull.comments())[0]);
  expect(await run()).toMatchObject({ passed: false });
});

it("serves state, doctor, stats and learn", async () => {
  const { repo, env, model, pull, run } = await openedOn(gitea, BLOCKED);
  const demur = async (...args) =>
    JSON.parse((await demurWith({ ...env, CI: "1" }, repo.dir, ...args, "--format", "json")).stdout);
  await run();
  const [comment] = await pull.comments();
  await pull.reply(gitea.maintainer, comment, "The gateway drops a second charge");
  await pull.resolve(gitea.maintainer, comment);
  await run();
  expect(await demur("state", "1")).toMatchObject({ findings: [{ status: "dismissed" }] });
  const { checks } = await demur("doctor", "--dry-run");
  expect(checks).toContainEqual({ name: "gitea", status: "ok", detail: expect.stringContaining("acts as demur") });

  expect(await pull.merge(gitea.maintainer)).toMatchObject({ merged: true });
  // The branch lives on, which must not make the merged pull request look unread.
  repo.commit({ "later.ts": "later();\n" });
  repo.git("push", "--quiet", "origin", "feature");
  const stats = await demur("stats");
  expect(stats).toMatchObject({
    pull_requests: { reviewed: 1, ever_blocked: 1, merged_over_blocker: 0, merged_unread: 0 },
    blockers: { raised: 1, dismissed: 1 },
  });
  model.respond = ({ text }) => ({
    json: {
      rules: [{ match: ["pay.ts"], instruction: "A charge is idempotent.", sources: text.match(/(?<=^id )\w+/gm) }],
    },
  });
  expect((await demur("learn")).rules).toMatchObject([{ instruction: "A charge is idempotent." }]);
});
