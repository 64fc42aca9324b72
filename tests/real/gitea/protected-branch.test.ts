import { flaw } from "@demur/testkit/scene";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { startGiteaScene } from "./scene.js";
import { type GiteaDaemon, startGitea } from "./server.js";

const REFUSED = { merged: false, message: expect.stringMatching(/required status checks/i) };

let gitea: GiteaDaemon;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

it("keeps a protected branch shut until one blocker is fixed and the other dismissed", async () => {
  const { maintainer, owner } = gitea;
  const { host, model, review, close } = await startGiteaScene(gitea);
  onTestFinished(close);
  await host.requireStatus("demur");
  const pull = await host.open({ "pay.ts": flaw("paying"), "refund.ts": flaw("refunding") });
  expect(await pull.merge(maintainer), "before any review").toEqual(REFUSED);

  expect(await review(pull)).toMatchObject({ code: 1 });
  expect(await pull.status()).toMatchObject({ status: "failure", description: expect.stringContaining("2 findings") });
  expect(await pull.merge(maintainer)).toEqual(REFUSED);
  expect(await pull.merge(owner)).toEqual(REFUSED);

  await pull.push({ "pay.ts": "chargeOnce(card);\n" });
  expect(await review(pull)).toMatchObject({ code: 1 });
  expect(await pull.status()).toMatchObject({ status: "failure", description: expect.stringContaining("1 finding") });
  expect(await pull.merge(maintainer)).toEqual(REFUSED);
  const [fixed, open] = (await pull.comments()).toSorted((one, other) => one.path.localeCompare(other.path));
  expect(fixed).toMatchObject({ path: "pay.ts", body: expect.stringContaining("Fixed in") });
  expect(open).toMatchObject({ path: "refund.ts", body: expect.not.stringContaining("Fixed in") });

  await pull.reply(maintainer, open, "The gateway drops the second charge.");
  await pull.resolve(maintainer, open);
  expect(await pull.merge(maintainer), "before a run has seen the dismissal").toEqual(REFUSED);
  model.calls.length = 0;
  expect(await review(pull)).toMatchObject({ code: 0 });
  expect(model.calls).toEqual([]);
  expect(await pull.status()).toMatchObject({ status: "success" });
  expect(await pull.merge(maintainer)).toMatchObject({ merged: true });
});

it("opens it once each line's conversation is resolved, though two runs posted at the same moment", async () => {
  const { host, review, close } = await startGiteaScene(gitea);
  onTestFinished(close);
  await host.requireStatus("demur");
  const pull = await host.open({ "pay.ts": flaw("paying"), "refund.ts": flaw("refunding") });
  const waiting: (() => void)[] = [];
  host.proxy.intercept = async ({ method, path }) => {
    if (method !== "POST" || !path.endsWith("/reviews")) return;
    await new Promise<void>((resume) => {
      if (waiting.push(resume) >= 2) for (const each of waiting) each();
    });
  };

  await Promise.all([review(pull), review(pull)]);
  expect(await pull.merge(gitea.maintainer)).toEqual(REFUSED);
  const comments = await pull.comments();
  expect(comments.length).toBeGreaterThan(2);
  // The diff has one button for a line, which marks its first comment.
  for (const path of ["pay.ts", "refund.ts"]) {
    await pull.resolve(
      gitea.maintainer,
      comments.find((comment) => comment.path === path),
    );
  }

  expect(await review(pull)).toMatchObject({ code: 0 });
  expect(await pull.merge(gitea.maintainer)).toMatchObject({ merged: true });
});
