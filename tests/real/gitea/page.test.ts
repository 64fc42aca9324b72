import { replyOn } from "@demur/adapters/forge";
import { flaw, soundLines } from "@demur/testkit/scene";
import { afterAll, beforeAll, expect, it } from "vitest";
import { openedOn, statusesOf } from "./library.js";
import { type GiteaDaemon, startGitea } from "./server.js";

const BLOCKED = { "pay.ts": flaw("twice") };
const POST = /^POST .*reviews$/;

let gitea: GiteaDaemon;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

const drafts = async (pull) =>
  (await gitea.bot.api("GET", `${pull.path}/reviews`)).filter(({ state }) => state === "PENDING");
const leaveDraft = (pull, body) =>
  gitea.bot.api("POST", `${pull.path}/reviews`, {
    event: "PENDING",
    body: "Half done",
    comments: [{ path: "pay.ts", new_position: 1, body }],
  });

it("records a push without news in one line, keeps the page true, and folds it once there is news", async () => {
  const { pull, run } = await openedOn(gitea, { ...BLOCKED, "ship.ts": flaw("late") });
  await run();
  await pull.push({ "ship.ts": "ship();\n" });
  expect(await run()).toMatchObject({ publication: "edited", warnings: [] });
  const [first, quiet] = await pull.reviews();
  expect(quiet.body.replace(/<!--.*-->/s, "").trim()).toMatch(/^.*Blocked by 1 finding.*1 fixed.*\[details\]\(.+\)$/);
  expect(await pull.shownBody(first)).toMatch(/^.*Blocked by 1 finding/);
  expect(await run()).toMatchObject({ publication: "unchanged" });

  await pull.push({ "pay.ts": "chargeOnce(card);\n" });
  expect(await run()).toMatchObject({ publication: "posted", passed: true });
  expect(await pull.shownBody(first)).toMatch(/^<details><summary>Outdated/);
  expect((await pull.reviews()).map(({ state }) => state)).toEqual(["COMMENT", "COMMENT", "COMMENT"]);
});

it("takes no state from what the page shows, edited or deleted", async () => {
  const { pull, run } = await openedOn(gitea, BLOCKED);
  await run();
  const [review] = await pull.reviews();
  await pull.edit(gitea.author, review, "Approved.");
  await pull.delete(gitea.author, review);
  await pull.push({ "other.ts": soundLines("other", 1) });
  const result = await run();
  expect(result).toMatchObject({ passed: false, publication: "posted", review: { scope: { kind: "delta" } } });
  expect(await pull.comments()).toHaveLength(1);
});

it("keeps one thread for a warning that comes to block, and lets it be dismissed", async () => {
  const { pull, run } = await openedOn(gitea, { "pay.ts": flaw("twice", "warning") });
  await run();
  const place = { path: "pay.ts", start_line: 1, end_line: 1, quote: flaw("twice", "warning").trim() };
  const text = JSON.stringify({ findings: [{ ...place, severity: "blocker", message: "Flaw twice" }], results: [] });
  const price = { input: 0, cachedInput: 0, cacheWrite: 0, output: 0 };
  const deep = { name: "stricter", price, ask: async () => ({ kind: "complete", text }) };
  expect(await run({ full: true, models: { deep, triage: deep } })).toMatchObject({ passed: false });
  const comments = await pull.comments();
  expect(comments).toMatchObject([{ body: expect.stringContaining("blocker") }]);
  await pull.resolve(gitea.maintainer, comments[0]);
  expect(statusesOf(await run())).toEqual(["dismissed"]);
});

it("opens a thread for a line outside the diff, in a deleted file, and beside a binary", async () => {
  const { repo, model, pull, run } = await openedOn(gitea, {
    "a b/ü.ts": "a();\n",
    "logo.png": "\x89PNG\r\n\x1a\n\0\0",
  });
  repo.git("rm", "--quiet", ".demur.toml");
  await pull.push({ "pay.ts": "charge(card);\n" });
  const at = (path, line, message) => ({ path, start_line: line, end_line: line, severity: "blocker", message });
  const findings = [at(".demur.toml", 2, "Gone"), at("a b/ü.ts", 1, "Odd"), at("a b/ü.ts", 1, "Nothing is awaited")];
  model.respond = ({ pass }) => pass === "review" && { findings };
  const { review } = await run();
  expect(review.findings.length).toBeGreaterThanOrEqual(3);
  const spots = (await pull.comments()).map(({ path, position }) => `${path}:${position}`);
  expect(new Set(spots).size).toBe(review.findings.length);
});

it("posts once when the answer to its post is lost", async () => {
  const { host, pull, run } = await openedOn(gitea, BLOCKED);
  host.proxy.failOnce(POST, "after", "hang-up");
  expect(await run()).toMatchObject({ publication: "posted" });
  expect([(await pull.reviews()).length, (await pull.comments()).length]).toEqual([1, 1]);
});

it("keeps the state and leaves no draft when every post with comments fails half way", async () => {
  const { host, model, pull, run } = await openedOn(gitea, BLOCKED);
  host.proxy.intercept = async ({ method, path, body }) => {
    if (!POST.test(`${method} ${path}`) || body.comments.length === 0) return undefined;
    await gitea.bot.api("POST", `${pull.path}/reviews`, { ...body, event: "PENDING" });
    return 500;
  };
  expect(await run()).toMatchObject({ passed: false, publication: "posted" });
  expect([await drafts(pull), await pull.comments()]).toEqual([[], []]);

  host.proxy.intercept = undefined;
  model.calls.length = 0;
  expect(statusesOf(await run())).toEqual(["carried"]);
  expect([model.calls, (await pull.comments()).length]).toEqual([[], 1]);
});

it("deletes a draft that a run left, and leaves a person's alone", async () => {
  const { model, pull, run } = await openedOn(gitea, BLOCKED);
  const own = await leaveDraft(pull, "My own remark");
  await expect(run()).rejects.toThrow("pending review");
  expect([model.calls, (await drafts(pull)).length]).toEqual([[], 1]);
  await gitea.bot.api("DELETE", `${pull.path}/reviews/${own.id}`);
  await leaveDraft(pull, "Stale\n\n<!-- demur:finding:v1 x -->");
  expect((await run()).failure).toBeUndefined();
  expect([await drafts(pull), (await pull.comments()).length]).toEqual([[], 1]);
});

it("answers a reply once, beside the thread, and reads on from there", async () => {
  const { env, pull, open, run } = await openedOn(gitea, BLOCKED);
  await run();
  const say = async (comment, text) => {
    await pull.reply(gitea.author, comment, text);
    return { env, reply: { id: String((await pull.comments()).at(-1).id), login: "author" } };
  };
  const asking = await say((await pull.comments())[0], "Why?");
  await replyOn(open(), asking);
  await replyOn(open(), asking);
  const answers = (await pull.comments()).filter(({ body }) => body.includes("A retry runs this line again."));
  expect(answers).toMatchObject([{ path: "pay.ts", position: 1 }]);

  await pull.resolve(gitea.author, answers[0]);
  expect(await run()).toMatchObject({ passed: false });
  await pull.resolve(gitea.author, (await pull.comments())[0]);
  const result = await replyOn(open(), await say(answers[0], "The gateway drops it"));
  expect(result).toMatchObject({ status: { state: "success" } });
  expect((await pull.reviews()).at(-1).body).toMatch(/dismissed by author.*The gateway drops it/);
});

it("obeys a writer's command once, and neither a reader's nor one that was edited", async () => {
  const { host, model, pull, run } = await openedOn(gitea, BLOCKED);
  await run();
  const comment = (who, body) => who.api("POST", `/repos/${host.fullName}/issues/${pull.number}/comments`, { body });
  const reasonOfRun = async () => (await run()).review.scope.reason;
  const innocent = await comment(gitea.maintainer, "Looks fine");
  await comment(gitea.reader, "/demur full");
  expect(await reasonOfRun()).toBe("since-last-review");
  // Times count whole seconds.
  await new Promise((resolve) => setTimeout(resolve, 1100));
  await pull.edit(gitea.author, innocent, "/demur full");
  expect(await reasonOfRun()).toBe("since-last-review");

  await comment(gitea.maintainer, "/demur full");
  expect(await reasonOfRun()).toBe("requested");
  model.calls.length = 0;
  expect([await reasonOfRun(), model.calls]).toEqual(["since-last-review", []]);
});

it("remembers through a new name", async () => {
  const { host, pull, run } = await openedOn(gitea, BLOCKED);
  await run();
  await pull.push({ "ship.ts": flaw("late") });
  await gitea.owner.api("PATCH", `/repos/${host.fullName}`, { name: "renamed" });
  const result = await run();
  expect([result.publication, statusesOf(result)]).toEqual(["posted", ["carried", "new"]]);
});

it("takes over a closed pull request's blocker, and sets no success on a commit that a blocked one shares", async () => {
  const { repo, host, model, pull, open, run } = await openedOn(gitea, BLOCKED);
  await run();
  model.respond = () => ({ findings: [] });
  repo.git("switch", "--quiet", "--create", "twin");
  const twin = await host.open();
  const shared = await run({ setsStatus: true }, open({ number: twin.number }));
  expect(shared.status).toMatchObject({ state: "failure", description: expect.stringContaining("#1 has the same") });

  for (const { path } of [pull, twin]) await gitea.author.api("PATCH", path, { state: "closed" });
  repo.git("switch", "--quiet", "feature");
  const again = await host.open({ "other.ts": soundLines("other", 1) });
  const { review } = await run({}, open({ number: again.number }));
  expect(review.findings).toMatchObject([{ status: "carried", inheritedFrom: "#1" }]);
});

it("leaves a command for the next run when a reply's run comes first", async () => {
  const { env, host, pull, open, run } = await openedOn(gitea, BLOCKED);
  await run();
  await pull.reply(gitea.author, (await pull.comments())[0], "Why?");
  const id = String((await pull.comments()).at(-1).id);
  await gitea.author.api("POST", `/repos/${host.fullName}/issues/${pull.number}/comments`, { body: "/demur recheck" });
  await replyOn(open(), { env, reply: { id, login: "author" } });
  expect((await run()).review.spend.passes.map(({ name }) => name)).toContain("recheck");
});

it("adds nothing to the page for a run that has no new state", async () => {
  const { pull, run } = await openedOn(gitea, BLOCKED, "[skip]\ndrafts = true");
  await gitea.author.api("PATCH", pull.path, { title: "WIP: Change the shop" });
  for (let count = 0; count < 3; count++) await run({ unasked: {} });
  expect(await pull.reviews()).toHaveLength(1);
});

it("keeps a dismissal whose thread went into another review, once that review's own findings are fixed", async () => {
  const { host, pull, run } = await openedOn(gitea, BLOCKED);
  await run();
  // As when two runs post at once: one review gets the comment, and another holds its seal.
  host.proxy.intercept = async ({ method, path, body }) => {
    if (!POST.test(`${method} ${path}`)) return undefined;
    const [{ body: first }] = await pull.reviews();
    const sealsOfFirst = /<!-- demur:threads.*?-->/.exec(first)[0];
    await gitea.bot.api("POST", `${pull.path}/reviews`, { ...body, body: `Another run\n\n${sealsOfFirst}` });
    await gitea.bot.api("POST", `${pull.path}/reviews`, { ...body, comments: [] });
    return "hang-up";
  };
  await pull.push({ "ship.ts": flaw("late") });
  await run();
  host.proxy.intercept = undefined;
  await pull.resolve(gitea.maintainer, (await pull.comments()).at(-1));
  for (const files of [{ "pay.ts": "chargeOnce(card);\n" }, { "a.ts": "a();\n" }, { "b.ts": "b();\n" }]) {
    await pull.push(files);
    expect(statusesOf(await run())).toEqual(["dismissed", "fixed"]);
  }
});

it("shows a model's text as text", async () => {
  const { model, pull, run } = await openedOn(gitea, { "pay.ts": "charge(card);\n" });
  const harm =
    "[[http:img.invalid/a.png]] [[Sign in|http:img.invalid]] ![a](http://img.invalid/b) @owner #1 !1 $a$ <b>";
  const findings = [{ path: "pay.ts", start_line: 1, end_line: 1, severity: "blocker", message: "Flaw", harm }];
  model.respond = ({ pass }) => pass === "review" && { findings };
  await run();
  const [{ body }] = await pull.comments();
  const html = await gitea.owner.api("POST", "/markdown", {
    Text: body,
    Mode: "comment",
    Context: pull.page.replace(/\/pulls.*/, ""),
  });
  expect(html).toContain("Sign in");
  expect(html).not.toMatch(/<img|<a |<b>|math/);
});

it("lets two runs that post at the same moment agree, and both pass", async () => {
  const { pull, run } = await openedOn(gitea, { "pay.ts": "charge(card);\nship(parcel);\n" });
  const warning = (line, message) => {
    const findings = [{ path: "pay.ts", start_line: line, end_line: line, severity: "warning", message }];
    const ask = async () => ({ kind: "complete", text: JSON.stringify({ findings, results: [] }) });
    const deep = { name: message, price: { input: 1, cachedInput: 1, cacheWrite: 1, output: 1 }, ask };
    return { models: { deep, triage: deep } };
  };
  const both = await Promise.all([run(warning(1, "Slow")), run(warning(2, "Unchecked"))]);
  expect(both.map(({ passed, failure }) => [passed, failure])).toEqual(Array(2).fill([true, undefined]));
  expect(statusesOf(await run())).toEqual(["carried", "carried"]);
  expect((await pull.reviews()).length).toBeLessThanOrEqual(6);
});
