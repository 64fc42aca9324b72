import { flaw, seeingFix, soundLines, tokenOf } from "@demur/testkit/gitlab";
import { expect, it } from "vitest";
import { blocked, onGitLab } from "./scene.fixture.js";

const said = ({ review }) => review.notices.map(({ text }) => text).join("\n");

/** A merge request whose one file is owed, for want of money. */
async function owing() {
  const scene = await onGitLab({ settings: "[budget]\nper_pr_usd = 0.001" });
  scene.repo.commit({ "a.ts": soundLines("a", 1) });
  expect((await scene.run()).review.verdict).toBe("incomplete");
  return scene;
}

it("obeys a writer's command once, and only in a run that records it", async () => {
  const { gitlab, mergeRequest, run } = await blocked();
  mergeRequest.post("grace", "/demur full\r\nThe first review looks thin.");
  expect((await run(gitlab.pipelineEnv(), { publish: false })).reason).toBe("since-last-review");
  expect((await run()).reason).toBe("requested");
  expect(mergeRequest.loneNotes[0].body).toContain("grace asked for a full review");
  expect((await run()).reason).toBe("since-last-review");
  expect((await run()).reason).toBe("since-last-review");
});

it.each(["the review is edited", "the token is replaced"])("does not obey it again when %s", async (when) => {
  const { gitlab, mergeRequest, note, run } = await blocked();
  mergeRequest.post("grace", "/demur full");
  await run();
  const isEdited = when.includes("edited");
  if (isEdited) mergeRequest.edit(note, "grace", `Noted.\n\n${note.body}`);
  const env = { ...gitlab.pipelineEnv(), ...(!isEdited && { GITLAB_TOKEN: tokenOf("project_31_bot_f00d") }) };
  expect([(await run(env)).reason, (await run(env)).reason]).not.toContain("requested");
});

it("obeys nobody else, no bot, and no words that were put into a writer's note", async () => {
  const { mergeRequest, run } = await owing();
  mergeRequest.accounts.levels.set("tidy-bot", 40).set("linus", 20);
  for (const login of ["ada", "linus", "tidy-bot"]) mergeRequest.post(login, "/demur waive");
  mergeRequest.edit(mergeRequest.post("grace", "Thanks.").notes[0], "linus", "/demur waive");
  expect((await run()).passed).toBe(false);
  mergeRequest.post("grace", "/demur waive");
  const waived = await run();
  expect([waived.passed, said(waived)]).toEqual([true, expect.stringContaining("grace")]);
});

it.each([
  [30, false],
  [40, true],
])("lets an author whose access level is %i waive: %s", async (level, passed) => {
  const { mergeRequest, run } = await owing();
  mergeRequest.accounts.levels.set(mergeRequest.author, level);
  mergeRequest.post(mergeRequest.author, "/demur waive");
  const outcome = await run();
  expect([outcome.passed, said(outcome).includes("Someone else has to")]).toEqual([passed, !passed]);
});

it("waives nothing that was pushed after the note", async () => {
  const { repo, mergeRequest, run } = await owing();
  mergeRequest.post("grace", "/demur waive");
  repo.commit({ "b.ts": flaw("twice") });
  expect([(await run()).passed, (await run()).passed]).toEqual([false, false]);
});

it("obeys all that are waiting, and answers a word that it does not know", async () => {
  const { mergeRequest, run } = await owing();
  for (const body of ["/demur budget 7", "/demur budget 2", "/demur ful"]) mergeRequest.post("grace", body);
  const outcome = await run();
  expect(outcome).toMatchObject({ passed: true, review: { spend: { capUsd: 7 } } });
  expect(said(outcome)).toMatch(/not a command.*\/demur waive/);
  expect(mergeRequest.quickActions).toEqual([]);
  expect(await run()).toMatchObject({ publication: "unchanged", review: { spend: { capUsd: 7 } } });
});

it("rechecks when it is asked in a thread", async () => {
  const { repo, model, mergeRequest, thread, run } = await blocked();
  repo.commit({ "guard.ts": "refuseSecondCharge();\n" });
  model.respond = seeingFix("guard.ts", "refuseSecondCharge();", false);
  expect((await run()).passed).toBe(false);
  mergeRequest.reply(thread, "grace", "/demur recheck guard.ts");
  expect((await run()).statuses).toEqual(["fixed"]);
});

it("reads a skipped draft when it is asked to", async () => {
  const { repo, mergeRequest, run } = await onGitLab({ settings: "[skip]\ndrafts = true" });
  mergeRequest.draft = true;
  repo.commit({ "pay.ts": flaw("twice") });
  expect(said(await run())).toContain("comment /demur and retry the job");
  mergeRequest.post("grace", "/demur");
  expect((await run()).statuses).toEqual(["new"]);
});
