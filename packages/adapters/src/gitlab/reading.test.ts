import { flaw, JOB_TOKEN, PROJECT_BOT, refusal, soundLines, tokenOf } from "@demur/testkit/gitlab";
import { describe, expect, it } from "vitest";
import { blocked, onGitLab } from "./scene.fixture.js";

const FAILED_FIX = { "pay.ts": (text) => text.replace("charge(card)", "charge(card, key)") };
const PUSH = { "other.ts": soundLines("other", 1) };

describe("where GitLab resolves outdated discussions by itself", () => {
  it("dismisses nothing, nor does a reply, until a person resolves the thread", async () => {
    const { repo, mergeRequest, thread, run } = await blocked();
    mergeRequest.resolvesOutdated = true;
    repo.commit(FAILED_FIX);
    mergeRequest.refresh();
    expect(thread.resolved.by).toBe(mergeRequest.author);
    mergeRequest.reply(thread, "grace", "Is this fixed?");
    expect(await run()).toMatchObject({ passed: false, statuses: ["carried"] });
    expect(mergeRequest.threads.map(({ resolved }) => resolved)).toEqual([undefined]);

    mergeRequest.setResolved(thread, mergeRequest.author);
    expect(await run()).toMatchObject({ passed: true, statuses: ["dismissed"] });
  });

  it("takes moving a thread to an issue for a person's resolving", async () => {
    const { mergeRequest, thread, run } = await blocked();
    mergeRequest.setResolved(thread, "grace");
    const { at } = thread.resolved;
    const body = "created #12 to continue this discussion";
    thread.notes.push({ id: 999, author: "grace", body, system: true, createdAt: at, updatedAt: at });
    expect(await run()).toMatchObject({ passed: true, statuses: ["dismissed"] });
  });

  it("keeps what the pusher had resolved before the push", async () => {
    const { repo, mergeRequest, thread, run } = await blocked();
    mergeRequest.resolvesOutdated = true;
    mergeRequest.setResolved(thread, mergeRequest.author);
    repo.commit(FAILED_FIX);
    expect(await run()).toMatchObject({ passed: true, statuses: ["dismissed"] });
  });
});

describe("earlier notes", () => {
  it("are found behind a page that is empty because the token may not read it", async () => {
    const { repo, mergeRequest, run } = await onGitLab();
    for (let count = 0; count < 100; count++) mergeRequest.post("ada", "mentioned in a secret", { hidden: true });
    repo.commit({ "pay.ts": flaw("twice") });
    await run();
    repo.commit(PUSH);
    expect(await run()).toMatchObject({ reason: "since-last-review", statuses: ["carried"] });
  });

  it("are found on a later page when a proxy has taken the paging headers", async () => {
    const { repo, gitlab, mergeRequest, run } = await onGitLab();
    for (let count = 0; count < 100; count++) mergeRequest.post("ada", "A remark");
    gitlab.intercept = async (_request, proceed) => ({ ...(await proceed()), headers: {} });
    repo.commit({ "pay.ts": flaw("twice") });
    await run();
    expect(await run()).toMatchObject({ reason: "since-last-review", statuses: ["carried"] });
  });

  it("stop the run when they cannot be listed", async () => {
    const { gitlab, model, run } = await blocked();
    model.calls.length = 0;
    gitlab.intercept = ({ path }, proceed) => (path.includes("/discussions") ? refusal(403, "Forbidden") : proceed());
    await expect(run()).rejects.toThrow("Could not list the earlier notes of acme/shop!7");
    expect(model.calls).toEqual([]);
  });

  it("are unusable while their editors cannot be read, and a dismissal counts again once they can", async () => {
    const { gitlab, mergeRequest, note, thread, run } = await blocked();
    const { body } = note;
    mergeRequest.setResolved(thread, "grace");
    gitlab.intercept = ({ path }, proceed) => (path === "/graphql" ? refusal(403, "Forbidden") : proceed());
    const outcome = await run();
    expect(outcome).toMatchObject({ passed: false, reason: "state-unusable", statuses: ["carried"] });
    expect(outcome.review.notices.map(({ text }) => text).join()).toContain("who edited");
    expect([mergeRequest.threads.length, note.body]).toEqual([1, body]);

    gitlab.intercept = undefined;
    expect(await run()).toMatchObject({ passed: true, statuses: ["dismissed"] });
  });

  it("are still a review after someone has replied to it and resolved that", async () => {
    const { repo, mergeRequest, note, run } = await blocked();
    const review = mergeRequest.discussions.find(({ notes }) => notes[0] === note);
    mergeRequest.reply(review, "grace", "Thanks");
    mergeRequest.setResolved(review, "grace");
    repo.commit(PUSH);
    expect(await run()).toMatchObject({ passed: false, reason: "since-last-review", statuses: ["carried"] });
  });

  it("are believed from a replaced token once its user is trusted, and left as they are", async () => {
    const { repo, gitlab, note, run } = await blocked({ settings: `[state]\ntrusted = ["${PROJECT_BOT}"]` });
    const { body } = note;
    repo.commit(PUSH);
    const outcome = await run({ ...gitlab.pipelineEnv(), GITLAB_TOKEN: tokenOf("project_31_bot_f00d") });
    expect(outcome).toMatchObject({ reason: "since-last-review", statuses: ["carried"], warnings: [] });
    expect(note.body).toBe(body);
  });

  it.each([
    ["the project's", PROJECT_BOT, "project_31_bot_f00d", false],
    ["the same group's", "group_5_bot_aa", "group_5_bot_bb", false],
    ["a deleted user's", "ghost", PROJECT_BOT, false],
    ["another group's", "group_6_bot_aa", "group_5_bot_bb", true],
    ["another project's", "project_311_bot_aa", PROJECT_BOT, true],
    ["a person's", "linus", PROJECT_BOT, true],
  ])("pass on their open findings from an earlier token that was %s, or not", async (_whose, former, now, passed) => {
    const { gitlab, mergeRequest, model, run } = await blocked();
    for (const { notes } of mergeRequest.discussions) notes[0].author = former;
    model.respond = undefined;
    mergeRequest.accounts.levels.set(now, 30);
    const again = () => run({ ...gitlab.pipelineEnv(), GITLAB_TOKEN: tokenOf(now) });
    expect(await again()).toMatchObject({ passed, reason: "first-review" });
    expect([mergeRequest.threads.length, mergeRequest.loneNotes.at(-1).body.includes("taken over")]).toEqual(
      passed ? [1, false] : [2, true],
    );
    mergeRequest.setResolved(mergeRequest.threads.at(-1), "grace");
    expect((await again()).passed).toBe(true);
  });

  it("pass on nothing from a person who has named themselves like a token", async () => {
    const { gitlab, model, run } = await blocked();
    model.respond = undefined;
    gitlab.intercept = ({ path }, proceed) =>
      path.startsWith("/users/") ? { status: 200, body: { bot: false } } : proceed();
    expect((await run({ ...gitlab.pipelineEnv(), GITLAB_TOKEN: tokenOf("project_31_bot_f00d") })).passed).toBe(true);
  });

  it.each([
    ["ghost", "since-last-review"],
    [undefined, "state-unusable"],
  ])("are not taken for edited by the ghost where it stands for nobody (%s)", async (editorOfUnedited, reason) => {
    const { mergeRequest, note, run } = await blocked();
    mergeRequest.editorOfUnedited = editorOfUnedited;
    if (!editorOfUnedited) mergeRequest.edit(note, "ghost", note.body);
    expect((await run()).reason).toBe(reason);
  });

  it("outlive a move of the project, which a retried job knows by its old path", async () => {
    const { repo, gitlab, run } = await blocked({}, { prefix: "/lab", project: "acme/web/shop" });
    repo.commit(PUSH);
    const job = gitlab.pipelineEnv();
    gitlab.moveProject("stores/shop");
    const outcome = await run(job);
    expect(outcome).toMatchObject({ reason: "since-last-review", statuses: ["carried"] });
    expect(outcome.failure).toBeUndefined();
    expect(outcome.links.lines("a b.ts", 1, 2)).toMatch(/\/lab\/stores\/shop\/-\/blob\/\w+\/a%20b\.ts#L1-2$/);
  });
});

describe("a job", () => {
  it('fetches with its own token where git access is "Only SSH"', async () => {
    const { repo, gitlab, run } = await onGitLab();
    repo.commit(PUSH);
    gitlab.onlySsh = true;
    expect((await run()).passed).toBe(true);
    await expect(run({ ...gitlab.pipelineEnv(), CI_JOB_TOKEN: "" })).rejects.toThrow("403");
  });

  it("passes for the source branch's head in a merged results pipeline, and not once it is an old one", async () => {
    const { repo, gitlab, run } = await onGitLab();
    const head = repo.commit(PUSH);
    const job = gitlab.pipelineEnv("merged_result");
    expect(await run(job)).toMatchObject({ passed: true, review: { scope: { head } } });
    repo.commit({ "other.ts": soundLines("other", 2) });
    expect(await run(job)).toMatchObject({ passed: false });
  });

  it.each([
    ["no token", { GITLAB_TOKEN: "" }, /GITLAB_TOKEN is not set.*api scope.*not protected/s],
    ["its own token", { GITLAB_TOKEN: JOB_TOKEN }, /job's token.*api scope/s],
    ["another job's token", { GITLAB_TOKEN: JOB_TOKEN, CI_JOB_TOKEN: "" }, /401.*GITLAB_TOKEN.*api scope/s],
    ["an unknown token", { GITLAB_TOKEN: "expired" }, /401.*GITLAB_TOKEN.*api scope/s],
    ["half a pasted page", { GITLAB_TOKEN: "secret\nsecret" }, /^(?!.*secret).*Copy the token again/s],
    ["no token, in a fork", { GITLAB_TOKEN: "", CI_PROJECT_PATH: "ada/shop" }, /member can run .* in the parent/],
  ])("with %s says what it needs, and calls no model", async (_what, variables, message) => {
    const { repo, gitlab, model, run } = await onGitLab();
    repo.commit(PUSH);
    await expect(run({ ...gitlab.pipelineEnv(), ...variables })).rejects.toThrow(message);
    expect(model.calls).toEqual([]);
  });

  it("with a token that only reads pays for no review that it could not post", async () => {
    const { repo, gitlab, model, run } = await onGitLab();
    repo.commit(PUSH);
    gitlab.scopes = ["read_api", "read_repository"];
    await expect(run()).rejects.toThrow("api scope");
    expect(model.calls).toEqual([]);
    expect(await run(undefined, { publish: false })).toMatchObject({ passed: true });
  });

  it("knows its own notes with a token that GitLab will not describe, as an OAuth one", async () => {
    const { gitlab, run } = await blocked();
    gitlab.intercept = ({ path }, proceed) => (path.endsWith("/self") ? refusal(400, "Bad request") : proceed());
    expect(await run()).toMatchObject({ reason: "since-last-review", publication: "unchanged" });
  });

  it.each([
    ["the project itself", 31, true],
    ["a fork", 32, false],
    ["a deleted fork", null, false],
  ])("gives retrieval only where it is safe: from %s", async (_where, sourceProjectId, isOffered) => {
    const { repo, mergeRequest, model, run } = await onGitLab({ settings: "[retrieval]\nenabled = true" });
    mergeRequest.sourceProjectId = sourceProjectId;
    repo.commit(PUSH);
    await run();
    expect(model.calls[0].text.includes("symbol:")).toBe(isOffered);
  });
});
