import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { type GiteaDaemon, startGitea } from "./server.js";

let gitea: GiteaDaemon;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

it("does to a review what people can, and fails requests on either side of the server", async () => {
  const { author, maintainer, reader, bot } = gitea;
  const repository = await gitea.createRepository({ "a.txt": "one\n" });
  onTestFinished(repository.close);
  const { proxy, fullName } = repository;
  await repository.requireStatus("demur");
  const pull = await repository.open({ "a.txt": "one\ntwo\n" });
  const post = () =>
    fetch(`${proxy.url}/api/v1${pull.path}/reviews`, {
      method: "POST",
      headers: { authorization: `token ${bot.token}`, "content-type": "application/json" },
      body: JSON.stringify({
        event: "COMMENT",
        body: "state",
        comments: [{ path: "a.txt", new_position: 2, body: "x" }],
      }),
    });

  proxy.failOnce(/^POST .*reviews$/, "before");
  expect((await post()).status).toBe(502);
  expect(await pull.reviews()).toEqual([]);
  proxy.failOnce(/^POST .*reviews$/, "after", "hang-up");
  await expect(post()).rejects.toThrow();
  expect(proxy.requests).toMatchObject([{ body: { body: "state" } }, { method: "POST" }]);
  const [[review], [comment]] = [await pull.reviews(), await pull.comments()];

  await expect(pull.resolve(reader, comment)).rejects.toThrow("403");
  await pull.resolve(maintainer, comment);
  await pull.reply(author, comment, "Why?");
  await pull.edit(maintainer, comment, "edited");
  expect(await pull.comments()).toMatchObject([
    { body: "edited", resolver: { login: "maintainer" } },
    { body: "Why?", user: { login: "author" }, position: 2 },
  ]);
  await pull.unresolve(author, comment);
  await pull.delete(maintainer, (await pull.comments())[1]);
  expect(await pull.comments()).toMatchObject([{ resolver: null }]);
  await pull.edit(maintainer, review, "forged");
  expect([await pull.shownBody(review), (await pull.reviews())[0].body]).toEqual(["forged", "state"]);

  const head = await pull.push({ "b.txt": "three\n" });
  expect(await pull.merge(maintainer)).toMatchObject({ merged: false });
  await bot.api("POST", `/repos/${fullName}/statuses/${head}`, { state: "success", context: "demur" });
  expect(await pull.status()).toMatchObject({ status: "success" });
  expect(await pull.merge(maintainer)).toMatchObject({ merged: true });

  const page = await fetch(`${proxy.url}/api/v1${pull.path}`, { headers: { authorization: `token ${bot.token}` } });
  expect(await page.json()).toMatchObject({ html_url: `${proxy.url}${pull.page}` });
});
