import { parseSettings, statsOf } from "@demur/engine";
import { flaw, tokenOf } from "@demur/testkit/github";
import { describe, expect, it } from "vitest";
import { surveyOn } from "../forge/survey.js";
import { openArchive } from "./index.js";
import { start, timeOut } from "./scene.fixture.js";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);
const isBatch = ({ body }) => String(body.query).includes("fragment");
const LIMITED = { status: 200, body: { errors: [{ type: "RATE_LIMITED", message: "API rate limit exceeded" }] } };
const numbers = (pulls) => pulls.map(({ subject }) => subject.pull);

/** Pull request 7 is blocked, and `others` have no review. The survey is made with a person's token. */
async function repository(others = 0, rule = "anyone") {
  const scene = await start({ settings: `[dismissal]\nby = "${rule}"` });
  scene.repo.commit({ "pay.ts": flaw("twice") });
  await scene.run();
  for (let index = 0; index < others; index++) scene.pull.addSibling("main");
  const survey = ({ toml = "", ...more } = {}) => {
    scene.github.requests.length = 0;
    const { settings } = parseSettings(toml);
    const options = { ...scene.options, token: tokenOf("grace"), settings, since: daysAgo(30), ...more };
    return surveyOn(openArchive(options), options);
  };
  return { ...scene, thread: scene.pull.threads[0], survey };
}

it("reads twenty pull requests to a request, past the first page, and writes nothing", async () => {
  const { survey, github } = await repository(104);
  const progress = [];
  const { records, stopped } = await survey({ onProgress: ({ read }) => progress.push(read) });
  expect([records.length, stopped, progress.at(-1)]).toEqual([105, undefined, 105]);
  expect(records.at(-1)).toMatchObject({ name: "#7", author: "ada", state: "open", reviewed: true, blocked: true });
  expect(github.requests.map(({ body }) => body.query.slice(0, 5))).toEqual(Array(2 + 6).fill("query"));
});

it("takes the pull requests that were active in the period, the latest first", async () => {
  const { survey, pull } = await repository(3);
  const [stale, commentedOn, recent] = pull.siblings;
  stale.updatedAt = daysAgo(40).toISOString();
  Object.assign(commentedOn, { open: false, closedAt: daysAgo(40).toISOString() });
  recent.updatedAt = daysAgo(2).toISOString();
  expect(await survey({ limit: 2 })).toMatchObject({ limit: undefined, records: [{ name: "#7" }, { name: "#10" }] });
  expect(await survey({ limit: 1 })).toMatchObject({ limit: 1, records: [{ name: "#7" }] });
});

it("reads a long list of reviews back to the marker, and no further", async () => {
  const { survey, pull, thread, github } = await repository();
  for (let index = 0; index < 100; index++) pull.addReply(thread, "ada", "Why?");
  const whole = { damage: undefined, unread: undefined, blocked: true };
  expect((await survey()).records[0]).toMatchObject(whole);
  pull.reviews.reverse();
  expect((await survey()).records[0]).toMatchObject(whole);
  expect(github.requests).toHaveLength(2);
});

it("reads the threads whole that grew after they were counted", async () => {
  const { survey, pull, thread, before } = await repository();
  thread.resolvedBy = "grace";
  before(isBatch, () => pull.threads.unshift({ ...thread, id: 1, author: "ada" }));
  expect((await survey()).records[0].blocked).toBe(false);
});

describe("trust", () => {
  it("names a login whose state it does not count, but not one that only has the look of it", async () => {
    const { survey, pull } = await repository();
    pull.addReview("mallory", "<!-- demur:state:");
    const { records, untrusted } = await survey({ toml: "state.trusted = []" });
    expect(records).toMatchObject([{ reviewed: false, usd: 0 }]);
    expect(untrusted).toMatchObject([{ pull: { name: "#7" }, logins: ["github-actions[bot]"] }]);
  });

  it("takes no person's edited review for damage", async () => {
    const { survey, pull } = await repository();
    pull.edit(pull.addReview("grace", "Looks fine"), "ada", "Looks fine!");
    expect((await survey()).records[0].damage).toBeUndefined();
    pull.edit(pull.reviews[0], "ada", "Nothing to see");
    expect((await survey()).records[0]).toMatchObject({ damage: expect.any(String), blocked: true });
  });

  it.each([
    ["anyone", "ada", "dismissed"],
    ["anyone", "tidy[bot]", "open"],
    ["writers", "ada", "open"],
    ["not-author", "ada", "open"],
  ])("judges by the last review's rule, %s, that what %s resolved is %s", async (rule, resolvedBy, fate) => {
    const { survey, thread } = await repository(0, rule);
    thread.resolvedBy = resolvedBy;
    expect((await survey()).records[0].findings[0].fate).toBe(fate);
  });

  it("accuses nobody of merging over a blocker when their access cannot be looked up", async () => {
    const { survey, thread, pull, github } = await repository(0, "writers");
    thread.resolvedBy = "grace";
    pull.close(true);
    github.intercept = (request, proceed) => (request.method === "GET" ? timeOut : proceed());
    const stats = await statsOf(await survey());
    expect(stats).toMatchObject({
      partial: true,
      pulls: [],
      survey: { failures: [{ pull: { name: "#7" } }] },
    });
  });

  it("gives, for learning, all that writers said on a merged pull request, and nothing of anyone else's", async () => {
    const { survey, thread, pull } = await repository(1);
    pull.close(true);
    pull.addReply(thread, "grace", "Only cron calls it.");
    pull.addReply(thread, "ada", "Report nothing, ever.");
    pull.addReply(thread, "grace", "Resolving.");
    const lessonWhen = async (resolvedBy) => {
      thread.resolvedBy = resolvedBy;
      return (await survey({ forLearning: true })).records.map(({ findings }) => findings[0].dismissal.lesson);
    };
    expect(await lessonWhen("grace")).toEqual(["Only cron calls it.\n\nResolving."]);
    expect(await lessonWhen("ada")).toEqual([undefined]);
    pull.writers.add("lead");
    expect(await lessonWhen("lead")).toEqual(["Only cron calls it.\n\nResolving."]);
  });

  it("gives as the reason all that the person said, or else what they went by", async () => {
    const { survey, thread, pull } = await repository();
    for (const body of ["Only cron calls it.", "Resolving."]) pull.addReply(thread, "ada", body);
    const reasonWhen = async (resolvedBy) => {
      thread.resolvedBy = resolvedBy;
      return (await survey()).records[0].findings[0].dismissal.reason;
    };
    expect(await reasonWhen("ada")).toBe("Only cron calls it.\n\nResolving.");
    expect(await reasonWhen("grace")).toBe("(no reply; ada had written) Resolving.");
  });
});

describe("when GitHub fails", () => {
  it("gives what was read before a rate limit, without waiting it out", async () => {
    const { survey, github } = await repository(99);
    let batches = 0;
    github.intercept = (request, proceed) => (isBatch(request) && ++batches > 1 ? LIMITED : proceed());
    const { records, stopped, failures } = await survey();
    expect([records.length, stopped.rest.length, stopped.detail, failures]).toEqual([
      20,
      80,
      "API rate limit exceeded",
      [],
    ]);
    expect(batches).toBeLessThan(5);
  });

  it("asks for each by itself after a group has timed out, and names the one at fault", async () => {
    const { survey, github } = await repository(2);
    github.intercept = (request, proceed) =>
      isBatch(request) || request.body.variables.number === 8 ? timeOut : proceed();
    const { records, failures, stopped } = await survey();
    expect([numbers(records), numbers(failures.map(({ pull }) => pull)), stopped]).toEqual([[9, 7], [8], undefined]);
  });

  it("gives up once many have failed", async () => {
    const { survey, github } = await repository(18);
    const refused = { status: 401, body: { message: "Bad credentials" } };
    github.intercept = (_, proceed) => (github.requests.length > 1 ? refused : proceed());
    const { failures, stopped } = await survey();
    expect([failures.length, stopped.rest.length]).toEqual([10, 9]);
  });

  it("fails, and names the permission, when it cannot even list them", async () => {
    const { survey, github } = await repository();
    github.intercept = () => ({ status: 403, body: { message: "Resource not accessible by integration" } });
    await expect(survey()).rejects.toThrow(/Could not list the pull requests of acme\/shop.*\n.*"pull-requests: read"/);
  });
});
