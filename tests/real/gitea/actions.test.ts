import { flaw } from "@demur/testkit/scene";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { demurWith } from "../command.js";
import { registerRunner } from "./runner.js";
import { startGiteaScene } from "./scene.js";
import { type GiteaDaemon, startGitea } from "./server.js";

let gitea: GiteaDaemon;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

it("gates a pull request with the workflow of demur init, on the server's own events", async () => {
  const { owner, author, maintainer, bot } = gitea;
  const { repo, host, model, close } = await startGiteaScene(gitea);
  onTestFinished(close);
  // Only Gitea's build of act takes a URL for an Action.
  const init = await demurWith(
    { GITEA_SERVER_URL: gitea.url },
    repo.dir,
    "init",
    "--yes",
    "--action",
    "OWNER/demur@v1",
  );
  expect(init).toMatchObject({ code: 0, stdout: expect.stringContaining(".gitea/workflows/demur.yml") });
  repo.commit();
  repo.git("push", "--quiet", "origin", "HEAD:main");
  for (const [name, data] of Object.entries({ DEMUR_TOKEN: bot.token, ...model.env })) {
    await owner.api("PUT", `/repos/${host.fullName}/actions/secrets/${name}`, { data });
  }
  await host.requireStatus("demur");
  const nextJob = await registerRunner(gitea, host);

  const pull = await host.open({ "pay.ts": flaw("paying"), "refund.ts": flaw("refunding") });
  expect(await nextJob()).toMatchObject({ event: "pull_request", passed: false });
  expect(await pull.status()).toMatchObject({ status: "failure", description: expect.stringContaining("2 findings") });

  await pull.push({ "pay.ts": "chargeOnce(card);\n" });
  expect(await nextJob()).toMatchObject({ event: "pull_request", passed: false });
  expect(await pull.status()).toMatchObject({ status: "failure", description: expect.stringContaining("1 finding") });

  const thread = (await pull.comments()).find(({ path }) => path === "refund.ts");
  await pull.reply(author, thread, "How could that happen?");
  expect(await nextJob()).toMatchObject({ event: "issue_comment", passed: true });
  expect((await pull.comments()).at(-1)).toMatchObject({
    user: { login: bot.login },
    path: thread.path,
    position: thread.position,
    body: expect.stringContaining("A retry runs this line again."),
  });

  await pull.resolve(maintainer, thread);
  await pull.reply(maintainer, thread, "The gateway drops the second charge.");
  expect(await nextJob()).toMatchObject({ event: "issue_comment", passed: true });
  expect(await pull.status()).toMatchObject({ status: "success" });
  expect(await pull.merge(maintainer)).toMatchObject({ merged: true });
});
