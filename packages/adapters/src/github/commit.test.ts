// A pass is for one commit of one pull request.
import { FORBIDDEN, flaw, soundLines } from "@demur/testkit/github";
import { describe, expect, it } from "vitest";
import { start, states } from "./scene.fixture.js";

describe("a job's commit", () => {
  it("is waited for while the API shows the one before", async () => {
    const { repo, github, pull, run } = await start();
    repo.commit({ "a.ts": soundLines("a", 1) });
    const stale = pull.head;
    repo.commit({ "pay.ts": flaw("twice") });
    github.intercept = async (_request, proceed) => {
      github.intercept = undefined;
      const reply = await proceed();
      reply.body.head.sha = stale;
      return reply;
    };
    expect((await run({ commit: pull.head })).review.verdict).toBe("request_changes");
  });

  it("does not pass on the strength of another, which gets its own status", async () => {
    const { repo, pull, run } = await start();
    repo.commit({ "pay.ts": flaw("twice") });
    const commit = pull.head;
    repo.commit({ "pay.ts": "chargeOnce(card);\n" });
    expect(await run({ commit, setsStatus: true })).toMatchObject({
      passed: false,
      failure: expect.stringContaining(`belongs to ${commit.slice(0, 7)}`),
      status: { state: "success" },
      review: { verdict: "incomplete" },
    });
  });
});

it("sets no success on a commit until every open pull request at it is clear", async () => {
  const { repo, github, pull, run } = await start();
  repo.commit({ "pay.ts": flaw("twice") });
  repo.git("branch", "lower");
  repo.commit({ "a.ts": soundLines("a", 1) });
  pull.baseRef = "lower";
  const wide = pull.addSibling("main");
  const narrow = async () => (await run({ setsStatus: true })).status;

  expect(await narrow()).toEqual({ state: "pending", description: expect.stringMatching(/#8 .* not been reviewed/) });
  await run({ number: 8 });
  expect(await narrow()).toEqual({ state: "failure", description: expect.stringMatching(/#8 .* is blocked/) });
  expect((await run({ commit: pull.head })).passed).toBe(false);
  wide.threads[0].resolvedBy = "grace";
  expect((await narrow()).state).toBe("success");
  github.intercept = ({ path }, proceed) => (path.includes("/pulls?") ? FORBIDDEN : proceed());
  expect((await narrow()).state).toBe("error");
});

it("waives only a head that was on record when the word was given", async () => {
  const { repo, pull, run } = await start({ settings: "[budget]\nper_pr_usd = 0.0001" });
  const waive = ({ writtenAt }) => run({ waivedBy: "grace", waivedAt: new Date(writtenAt) });
  repo.commit({ "a.ts": soundLines("a", 1) });
  await run();
  const early = pull.addComment("grace", "/demur waive");
  repo.commit({ "pay.ts": flaw("twice") });
  await run();
  expect((await waive(early)).passed).toBe(false);
  expect(pull.reviews[0].body).toContain("Nothing was waived");
  expect((await waive(pull.addComment("grace", "/demur waive"))).passed).toBe(true);
});

it("waives nothing that a new base branch brought into an owed file", async () => {
  const { repo, pull, run } = await start({ settings: "[budget]\nper_pr_usd = 0.0001" });
  repo.commit({ "pay.ts": flaw("twice") });
  repo.git("branch", "lower");
  repo.commit({ "pay.ts": flaw("twice") + soundLines("a", 1) });
  pull.baseRef = "lower";
  await run();
  pull.baseRef = "main";
  expect((await run({ waivedBy: "grace" })).passed).toBe(false);
});

it("goes on saying who waived, until a full review has read everything", async () => {
  const { repo, pull, run } = await start({ settings: "[budget]\nper_pr_usd = 0.0001" });
  repo.commit({ "a.ts": soundLines("a", 1) });
  await run();
  await run({ waivedBy: "grace" });
  repo.commit({ "b.ts": soundLines("b", 1) });
  await run({ raise: { usd: 5, by: "ada" } });
  expect(pull.reviews.at(-1).body).toMatch(/No open findings, 1 file accepted unread.*grace waived/s);
  await run({ full: true });
  expect(pull.reviews.at(-1).body).not.toContain("waived");
});

it("forgets nothing when the repository is renamed", async () => {
  const { repo, pull, run } = await start();
  repo.commit({ "pay.ts": flaw("twice") });
  await run();
  pull.repository = "acme/store";
  repo.commit({ "pay.ts": "chargeOnce(card);\n" });
  const { review } = await run({ repository: "acme/store" });
  expect(review).toMatchObject({ scope: { kind: "delta" }, findings: [{ status: "fixed" }] });
  expect(states(pull)).toEqual(["DISMISSED", "COMMENTED"]);
});
