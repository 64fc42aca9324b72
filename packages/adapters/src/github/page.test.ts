// What the pull request's page looks like over several pushes.

import { renderMarkdown } from "@demur/engine";
import { decodeMarker, encodeMarker } from "@demur/marker";
import { ACTIONS_BOT, FORBIDDEN, flaw, soundLines, tokenOf } from "@demur/testkit/github";
import { describe, expect, it } from "vitest";
import { DIALECT } from "./dialect.js";
import { start, states } from "./scene.fixture.js";

const FIXED = { "pay.ts": "chargeOnce(card);\n" };

describe("a run speaks when it has news", () => {
  it("edits its review otherwise, and hides an earlier one only while none of its threads is open", async () => {
    const { repo, pull, run } = await start();
    repo.commit({ "pay.ts": flaw("twice") + flaw("thrice") });
    await run();
    repo.commit({ "a.ts": soundLines("a", 1) });
    expect(await run()).toMatchObject({ publication: "edited" });
    expect(pull.reviews.map(({ body }) => decodeMarker(body).marker.head)).toEqual([pull.head]);

    pull.threads[0].resolvedBy = "grace";
    expect((await run()).publication).toBe("edited");
    expect(pull.reviews[0].body).toContain("dismissed by grace");

    pull.addReview(ACTIONS_BOT, "Another workflow's.");
    repo.commit({ "b.ts": flaw("small", "note") });
    expect((await run()).publication).toBe("posted");
    const hidden = () => pull.reviews.map(({ minimized = false }) => minimized);
    expect(hidden()).toEqual([false, false, false]);
    const [pointer, marker] = pull.reviews[0].body.split("\n\n");
    expect(pointer).toContain(`#pullrequestreview-${pull.reviews[2].id})`);
    expect(decodeMarker(marker).marker.findings).toHaveLength(2);
    await run();
    expect(pull.reviews[0].editors).toHaveLength(3);

    pull.threads[1].resolvedBy = "grace";
    await run();
    expect(hidden()).toEqual([true, false, false, false]);
    pull.threads[1].resolvedBy = undefined;
    await run();
    expect(hidden()).toEqual([false, false, false, true, false]);
  });

  it.each([
    ["another identity wrote it", () => ({ token: tokenOf("grace") })],
    [
      "its history of edits is nearly too long to check",
      ({ pull }) => pull.reviews[0].editors.push(...Array(80).fill(ACTIONS_BOT)),
    ],
    [
      "the edit is refused",
      ({ github }) =>
        Object.assign(github, { intercept: ({ method }, proceed) => (method === "PUT" ? FORBIDDEN : proceed()) }) && {},
    ],
  ])("posts anew when %s", async (_why, arrange) => {
    const scene = await start();
    scene.repo.commit({ "a.ts": soundLines("a", 1) });
    await scene.run();
    scene.repo.commit({ "b.ts": soundLines("b", 1) });
    const result = await scene.run({ ...arrange(scene) });
    expect(result).toMatchObject({ passed: true, publication: "posted", review: { scope: { kind: "delta" } } });
    expect(scene.pull.reviews).toHaveLength(2);
  });

  it("stands by a review that it has posted, even if the page cannot be read back", async () => {
    const { repo, github, pull, run } = await start();
    repo.commit({ "pay.ts": flaw("twice") });
    await run();
    repo.commit(FIXED);
    github.intercept = ({ path }, proceed) =>
      pull.reviews.length > 1 && path.endsWith("/graphql") ? FORBIDDEN : proceed();
    expect(await run()).toMatchObject({
      passed: true,
      warnings: expect.arrayContaining([expect.stringContaining("list")]),
    });
    expect(states(pull)).toEqual(["DISMISSED", "COMMENTED"]);
  });

  it("only comments with gate.request_changes = false, and still fails", async () => {
    const { repo, pull, run } = await start({ settings: "[gate]\nrequest_changes = false" });
    repo.commit({ "pay.ts": flaw("twice") });
    expect([(await run()).passed, states(pull)]).toEqual([false, ["COMMENTED"]]);
  });
});

describe("a fixed finding's thread", () => {
  it("says so once, keeps its tag, and is resolved only where the token may", async () => {
    const { repo, pull, run } = await start();
    repo.commit({ "pay.ts": flaw("twice") });
    await run();
    const [thread] = pull.threads;
    const tag = thread.body.split("\n").at(-1);
    repo.commit(FIXED);
    expect((await run()).warnings).toEqual([]);
    await run();
    expect(thread.body).toMatch(new RegExp(`^\\W*Fixed in \\W*${pull.head.slice(0, 7)}.*\\n${tag}$`, "s"));
    expect([thread.editors.length, thread.resolvedBy]).toEqual([1, undefined]);
  });

  it("is no dismissal when we resolved it with a person's token", async () => {
    const { repo, github, pull, model, run } = await start();
    const asGrace = () => run({ token: tokenOf("grace") });
    github.writable.add("contents");
    repo.commit({ "pay.ts": flaw("twice") });
    await asGrace();
    repo.commit(FIXED);
    await asGrace();
    expect(pull.threads[0].resolvedBy).toBe("grace");

    for (const review of pull.reviews) pull.edit(review, "linus", "Tidied.");
    repo.commit({ "pay.ts": flaw("twice") });
    model.respond = () => ({ findings: [] });
    expect((await asGrace()).passed).toBe(false);
    expect(pull.threads).toHaveLength(2);
  });

  it("names the commit of a fix that an earlier version recorded without one", async () => {
    const { repo, github, pull, run } = await start();
    repo.commit({ "pay.ts": flaw("twice") });
    await run();
    repo.commit(FIXED);
    const fix = pull.head;
    github.intercept = ({ method }, proceed) => (method === "PATCH" ? FORBIDDEN : proceed());
    await run();
    const { marker } = decodeMarker(pull.reviews[1].body);
    pull.reviews[1].body = encodeMarker({ ...marker, findings: [{ ...marker.findings[0], fixedIn: undefined }] });
    github.intercept = undefined;
    repo.commit({ "a.ts": soundLines("a", 1) });
    await run();
    expect(pull.threads[0].body).toContain(`Fixed in [\`${fix.slice(0, 7)}`);
  });

  it("fails no run when it cannot be edited, and is put right by the next", async () => {
    const { repo, github, pull, run } = await start();
    github.writable.add("contents");
    repo.commit({ "pay.ts": flaw("twice") });
    await run();
    repo.commit(FIXED);
    github.intercept = ({ method }, proceed) => (method === "PATCH" ? FORBIDDEN : proceed());
    expect(await run()).toMatchObject({ passed: true, warnings: [expect.stringContaining("edit a comment")] });
    expect(pull.threads[0].resolvedBy).toBeUndefined();
    github.intercept = undefined;
    await run();
    expect(pull.threads[0].resolvedBy).toBe(ACTIONS_BOT);
  });
});

describe("[skip]", () => {
  async function bots() {
    const scene = await start({ settings: '[skip]\nauthors = ["renovate[bot]"]' });
    scene.pull.author = "renovate[bot]";
    scene.repo.commit({ "pay.ts": flaw("twice") });
    const passes = async (pusher?) => (await scene.run({ commit: scene.pull.head, unasked: { pusher } })).passed;
    return { ...scene, passes };
  }

  it("covers an author's own push in every later run on it, and no push of anyone else's", async () => {
    const { repo, model, passes } = await bots();
    expect([await passes("renovate[bot]"), await passes(), model.calls]).toEqual([true, true, []]);
    repo.commit({ "a.ts": soundLines("a", 1) });
    expect(await passes()).toBe(false);
  });

  const [bot, person] = [{ by: "renovate[bot]" }, { by: "ada" }];
  it.each([
    ["a label's run comes before that of the author's push", [bot], undefined, true],
    ["the author opens it for a person's push", [person], bot.by, false],
    ["the author pushes on top of a person whose run was cancelled", [bot, person, bot], bot.by, false],
    ["the author overwrites a person's push", [person, { ...bot, type: "force_push" }], bot.by, true],
  ])("goes by GitHub's record of pushes when %s", async (_when, pushes, pusher, passed) => {
    const { repo, pull, passes } = await bots();
    pull.pushes = pushes.map((push, at) => ({ ...push, after: repo.commit({ [`${at}.ts`]: soundLines("a", 1) }) }));
    expect(await passes(pusher)).toBe(passed);
  });

  it("covers the author's push on top of a person's that was read", async () => {
    const { repo, pull, model, passes } = await bots();
    pull.pushes.push({ ...person, after: repo.commit({ "pay.ts": null, "a.ts": soundLines("a", 1) }) });
    await passes(person.by);
    pull.pushes.push({ ...bot, after: repo.commit({ "pay.ts": flaw("twice") }) });
    expect([await passes(bot.by), model.calls.length]).toEqual([true, 1]);
  });

  it("keeps a model and its key out of it, blocks on what needs none, and leaves the rest owed", async () => {
    const { repo, pull, model, env, run } = await start({ settings: '[skip]\nlabels = ["later"]' });
    const unasked = () => run({ unasked: { pusher: "ada" }, env: { ...env, MODEL_KEY: "" } });
    pull.labels = ["later"];
    repo.commit({ "pay.ts": flaw("twice") });
    expect(await unasked()).toMatchObject({ passed: true, review: { verdict: "incomplete" } });
    expect([model.calls, pull.reviews[0].body]).toEqual([[], expect.stringContaining('the label "later"')]);
    expect((await run()).passed).toBe(false);
    expect((await unasked()).passed).toBe(false);
  });
});

it("says in a finding's thread that it left the change, for as long as that is so", async () => {
  const { repo, pull, model, run } = await start();
  repo.commit({ "pay.ts": flaw("twice") });
  repo.git("branch", "lower");
  repo.commit({ "a.ts": soundLines("a", 1) });
  await run();
  model.respond = () => ({ findings: [] });
  const after = async (baseRef) => {
    pull.baseRef = baseRef;
    return [(await run()).passed, pull.threads.map(({ body, resolvedBy }) => [/withdrawn/i.test(body), resolvedBy])];
  };
  expect(await after("lower")).toEqual([true, [[true, undefined]]]);
  expect(await after("main")).toEqual([false, [[false, undefined]]]);
});

it.each([
  ['[skip]\nlabels = ["later"]', "success", "Skipped: 1 file not reviewed"],
  ["[skip]\ndrafts = true", "pending", "Waiting until the draft is ready: 1 file to review"],
  ["", "pending", "Waiting for a /demur comment: 1 file to review"],
  ['[gate]\nkeyless = "pass"', "success", "Skipped: 1 file not reviewed"],
])("with the settings %j, a change that no model is to read is %s, and no fault", async (settings, state, title) => {
  const { repo, pull, env, run } = await start({ settings });
  Object.assign(pull, { labels: ["later"], draft: settings.includes("drafts") });
  repo.commit({ "a.ts": soundLines("a", 1) });
  const { status } = await run({ unasked: {}, env: { ...env, MODEL_KEY: "" }, isUnprivileged: () => true });
  expect([status.state, status.description.split(" · ")[0]]).toEqual([state, title]);
});

it("says that a fork's status waits for a command, also once a read-only run finds nothing blocking", async () => {
  const { repo, github, pull, env, run } = await start();
  pull.headRepository = null;
  repo.commit({ "pay.ts": flaw("twice") });
  await run();
  for (const { body } of [pull.reviews[0], pull.threads[0]]) expect(body).toContain("then has to comment `/demur`");
  pull.threads[0].resolvedBy = "grace";
  const { writable } = github;
  github.writable = new Set();
  const { review } = await run({ env: { ...env, MODEL_KEY: "" }, isUnprivileged: () => true });
  expect(renderMarkdown(review, { venue: DIALECT })).toContain("the status stays red until");
  github.writable = writable;
  await run();
  expect(pull.reviews.at(-1).body).toContain("This change is no longer blocked.");
});

it.each([
  [{ waivedBy: "grace" }, "A waiver never clears a finding."],
  [{ raise: { usd: 1, by: "grace" } }, "which stays."],
])("says on the review that the command %j had no effect", async (command, notice) => {
  const { repo, pull, run } = await start();
  repo.commit({ "pay.ts": flaw("twice") });
  await run();
  await run(command);
  expect(pull.reviews.map(({ body }) => body)).toEqual([expect.stringContaining(notice)]);
});
