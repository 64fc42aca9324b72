import { flaw, startScene, tokenOf } from "@demur/testkit/github";
import { expect, it, onTestFinished } from "vitest";
import { demur } from "../command.js";
import { act } from "./act.js";

async function initialised() {
  const scene = await startScene();
  onTestFinished(scene.close);
  const { repo, github, model, pull } = scene;
  expect(await demur(repo.dir, "init", "--yes")).toMatchObject({ code: 0 });
  const job = async (event: string, payload: object) => {
    const { code, stdout, stderr } = await act({
      dir: repo.dir,
      workflow: ".github/workflows/demur.yml",
      event,
      payload,
      variables: github.env,
      secrets: { GITHUB_TOKEN: tokenOf(), ...model.env },
    });
    return { code, log: stdout + stderr };
  };
  const push = (action: string, files: Record<string, string>) =>
    job("pull_request", { action, pull_request: { number: pull.number, head: { sha: repo.commit(files) } } });
  return { ...scene, job, push };
}

it("fails the job of demur init's workflow at a blocker, and passes it after the fix", async () => {
  const { pull, push } = await initialised();

  const blocked = await push("opened", { "pay.ts": flaw("twice") });
  expect(blocked).toMatchObject({ code: 1, log: expect.stringContaining("verdict=request_changes") });
  expect(pull.statuses.at(-1)).toMatchObject({ context: "demur", sha: pull.head, state: "failure" });
  expect(pull.threads).toMatchObject([{ path: "pay.ts", body: expect.stringContaining("Flaw twice") }]);

  const fixed = await push("synchronize", { "pay.ts": "chargeOnce(card);\n" });
  expect(fixed).toMatchObject({ code: 0, log: expect.stringContaining("verdict=approve") });
  expect(pull.statuses.at(-1)).toMatchObject({ context: "demur", sha: pull.head, state: "success" });
  expect(pull.threads[0].body).toContain("Fixed in");
});

it("starts that job for a command, and for no other comment", async () => {
  const { repo, github, pull, job } = await initialised();
  repo.commit({ "pay.ts": flaw("twice") });
  const comment = (body: string) =>
    job("issue_comment", {
      action: "created",
      issue: { number: pull.number, pull_request: { url: "" } },
      comment: { id: pull.addComment("grace", body).id, body, user: { login: "grace", type: "User" } },
    });

  expect(await comment("Looks fine to me.")).toMatchObject({ code: 0, log: expect.not.stringContaining("Run Main") });
  expect(github.requests).toEqual([]);

  await comment("/demur");
  expect(pull.statuses.at(-1)).toMatchObject({ context: "demur", sha: pull.head, state: "failure" });
});
