import { ACTIONS_BOT, flaw, soundLines, tokenOf } from "@demur/testkit/github";
import { expect, it } from "vitest";
import { respondToReply } from "./index.js";
import { start } from "./scene.fixture.js";

async function blocked(settings?) {
  const scene = await start({ settings });
  const { repo, pull, model, options, run } = scene;
  repo.commit({ "pay.ts": flaw("twice") });
  await run();
  model.calls.length = 0;
  const [thread] = pull.threads;
  const respond = ({ id, author }, more?) =>
    respondToReply({ ...options, reply: { id: String(id), threadId: String(thread.id), login: author }, ...more });
  const say = (login, body, more?) => respond(pull.addReply(thread, login, body), more);
  const answers = () => thread.replies.filter(({ author }) => author === ACTIONS_BOT);
  return { ...scene, thread, respond, say, answers };
}

it("answers a comment once and a thread three times, from the budget, and changes no finding", async () => {
  const { pull, model, thread, respond, say, answers } = await blocked();
  const first = await say("ada", "Why twice?");
  expect(first).toMatchObject({ status: { state: "failure" }, review: { findings: [{ status: "carried" }] } });
  expect(first.review.spend.runUsd).toBeGreaterThan(0);
  await respond(thread.replies[0]);
  expect(answers().map(({ body }) => body.split("\n")[0])).toEqual(["A retry runs this line again."]);
  for (const body of ["Sure?", "Really?", "And now?"]) await say("grace", body);
  expect([answers().length, model.calls.length, pull.reviews.filter(({ body }) => body).length]).toEqual([3, 3, 1]);
  expect(answers().map(({ body }) => body.includes("last answer"))).toEqual([false, false, true]);
  expect(model.calls[1].text).toMatch(/Why twice\?.*A retry runs this line again.*Sure\?/s);
});

it.each([
  ["anyone", true, /finding, resolve this thread.*`REVIEW.md`.*`demur learn`/],
  ["writers", true, /someone with write access resolve/],
  ["not-author", undefined, /someone other than the author resolve/],
  ["anyone", false, /^So it is\.\n\n<!-- demur:answer/],
])("says how to dismiss where dismissal.by is %s and the answer's concedes is %s", async (by, concedes, said) => {
  const { model, say, answers } = await blocked(`[dismissal]\nby = "${by}"`);
  model.queue({ json: { reply: "So it is.", concedes } });
  await say("ada", "Only cron calls this.");
  expect(answers()[0].body).toMatch(said);
});

it("warns, and posts nothing, when the call for an answer fails", async () => {
  const { model, say, answers } = await blocked();
  model.queue({ error: "No such model." });
  const { passed, warnings } = await say("ada", "Why?");
  expect([passed, warnings, answers()]).toEqual([true, [expect.stringMatching(/got no answer.*No such model/s)], []]);
});

it("turns green, with no model or key, when a thread is resolved with a reason", async () => {
  const { pull, model, env, thread, say } = await blocked();
  thread.resolvedBy = "grace";
  const { status } = await say("grace", "Only cron calls this.", { env: { ...env, MODEL_KEY: "" } });
  expect([status.state, model.calls]).toEqual(["success", []]);
  expect(pull.reviews.at(-1).body).toMatch(/dismissed by grace.*Only cron calls this/);
});

it("turns red when a thread is reopened, even with no key to answer with", async () => {
  const { env, thread, say, run, answers } = await blocked();
  thread.resolvedBy = "grace";
  await run();
  thread.resolvedBy = undefined;
  const { status, warnings } = await say("grace", "On second thoughts, no.", { env: { ...env, MODEL_KEY: "" } });
  expect([status.state, warnings, answers()]).toEqual(["failure", [expect.stringContaining("MODEL_KEY")], []]);
});

it("leaves the review as it is after a reply that changes nothing, and adds a reason that comes late", async () => {
  const { pull, thread, say, run } = await blocked("[replies]\nenabled = false");
  expect((await say("ada", "I see.")).publication).toBe("unchanged");
  thread.resolvedBy = "grace";
  await run();
  await say("grace", "Only cron calls this.");
  expect(pull.reviews.findLast(({ body }) => body).body).toContain("Only cron calls this");
});

it("leaves a push that no run has read, and its status, to that push's run", async () => {
  const { repo, model, thread, say, run } = await blocked();
  repo.commit({ "late.ts": flaw("late") + soundLines("a", 1) });
  expect((await say("ada", "Why?")).status).toBeUndefined();
  thread.resolvedBy = "grace";
  expect(await say("grace", "Fine.")).toMatchObject({ passed: true, status: undefined });
  expect(model.calls.map(({ pass }) => pass)).toEqual(["answer"]);
  expect((await run()).review.findings[0]).toMatchObject({ status: "new", message: "Flaw late" });
});

it.each(["[replies]\nenabled = false", "[skip]\ndrafts = true"])(
  "only refreshes a draft's gate with %j",
  async (toml) => {
    const { pull, model, say } = await blocked(toml);
    pull.draft = true;
    expect([(await say("ada", "Why?")).status.state, model.calls]).toEqual(["failure", []]);
  },
);

it("ignores a stranger, a fork, someone else's thread, and its own answer under a person's name", async () => {
  const { pull, model, thread, respond, say } = await blocked();
  const asGrace = { token: tokenOf("grace") };
  const theirs = pull.addThread(pull.addReview("grace", ""), { path: "pay.ts", line: 1, body: "A thought." });
  await say("ada", "Why?", asGrace);
  const outcomes = [
    await respond(thread.replies.at(-1), asGrace),
    await say("linus", "Why?"),
    await say("ada", "Why?", { isUnprivileged: () => true }),
    await say("ada", "Why?", { reply: { id: "1", threadId: String(theirs.id), login: "ada" } }),
  ];
  expect([outcomes.map(({ kind }) => kind), model.calls.length]).toEqual([Array(4).fill("ignored"), 1]);
});
