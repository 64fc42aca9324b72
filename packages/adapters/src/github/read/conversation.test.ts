import { parseSettings } from "@demur/engine";
import { encodeTag } from "@demur/marker";
import { ACTIONS_BOT, FORBIDDEN, type Scene, startScene, tokenOf } from "@demur/testkit/github";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { historyReader } from "../../forge/history.js";
import { hostFrom } from "../api/host.js";
import { openPullRequest } from "../forge.js";

const subject = { repository: "acme/shop", pull: 7 };
const tag = encodeTag({
  subject,
  head: "a".repeat(40),
  totalUsd: 0,
  finding: {
    fingerprint: "0123456789abcdef",
    generation: 0,
    source: "model",
    severity: "blocker",
    state: "open",
    path: "a.ts",
    start: 1,
    end: 1,
    hashes: [],
    message: "Flaw",
  },
});

let scene: Scene;
beforeAll(async () => {
  scene = await startScene();
});
afterAll(() => scene.close());
beforeEach(() => {
  Object.assign(scene.pull, { reviews: [], threads: [] });
  Object.assign(scene.github, { requests: [], intercept: undefined });
});

async function read(toml = "", login = ACTIONS_BOT) {
  const { env } = scene;
  const forge = openPullRequest({
    host: hostFrom(env),
    repository: "acme/shop",
    number: 7,
    token: tokenOf(login),
    env,
  });
  const { settings } = parseSettings(toml);
  return historyReader(forge, await forge.readPull(), settings)();
}

const openThread = (author = ACTIONS_BOT) =>
  scene.pull.addThread(scene.pull.addReview(author, ""), { path: "a.ts", line: 1, body: tag });

describe("whose reviews count", () => {
  it("takes the token's identity and the trusted logins, and nobody who shares a bot's bare name", async () => {
    const authors = [ACTIONS_BOT, "github-actions", "grace", "ada", "Helper[bot]", "helper", "ada[bot]", null];
    for (const author of authors) scene.pull.addReview(author, `by ${author}`);
    scene.pull.addReview("grace", "a draft", "PENDING");
    const { reviews } = await read('[state]\ntrusted = ["github-actions[bot]", "helper[bot]", "ada"]', "grace");
    expect(reviews.map(({ body }) => body)).toEqual([`by ${ACTIONS_BOT}`, "by grace", "by ada", "by Helper[bot]"]);
  });

  it.each([
    ["nobody", [], false],
    ["its author", [ACTIONS_BOT], false],
    ["someone else, and then its author", ["grace", ACTIONS_BOT], true],
    ["a user with the bot's bare name", ["github-actions"], true],
    ["a deleted account", [null], true],
    ["someone else, longer ago than one page of edits", ["grace", ...Array(100).fill(ACTIONS_BOT)], true],
  ])("knows whether a body edited by %s was tampered with", async (_who, editors, tampered) => {
    openThread().editors = editors;
    scene.pull.reviews[0].editors = editors;
    expect(await read()).toMatchObject({ reviews: [{ tampered }], threads: [{ tampered }] });
  });

  it("takes the threads of a pending review for none", async () => {
    openThread();
    scene.pull.reviews[0].state = "PENDING";
    expect((await read()).threads).toEqual([]);
  });

  it("reads every page", async () => {
    for (let index = 0; index < 205; index++) openThread(index % 100 === 0 ? ACTIONS_BOT : "ada");
    const { reviews, threads } = await read();
    expect([reviews.length, threads.length]).toEqual([3, 3]);
  });

  it("fails, rather than go on with part of the reviews", async () => {
    scene.github.intercept = async (request, proceed) => {
      const reply = await proceed();
      if (request.path === "/graphql") reply.body.errors = [{ type: "FORBIDDEN", message: "Not accessible" }];
      return reply;
    };
    await expect(read()).rejects.toThrow(/list the earlier reviews of acme\/shop#7.*\n.*"pull-requests: write"/);
  });
});

describe("dismissal", () => {
  it.each([
    ["anyone", "ada", "ada"],
    ["anyone", "tidy[bot]", undefined],
    ["anyone", "Copilot", undefined],
    ["anyone", null, undefined],
    ["not-author", "Ada", undefined],
    ["not-author", "linus", "linus"],
    ["writers", "linus", undefined],
    ["writers", "grace", "grace"],
  ])("by %s, resolved by %s, is credited to %s", async (by, resolver, dismissedBy) => {
    openThread().resolvedBy = resolver;
    expect((await read(`[dismissal]\nby = "${by}"`)).threads[0].dismissedBy).toBe(dismissedBy);
  });

  it("takes the last reply of whoever resolved the thread for the reason", async () => {
    const thread = Object.assign(openThread(), { resolvedBy: "grace" });
    for (const [who, body] of [
      ["grace", "Hm."],
      ["grace", "Only cron calls this."],
      ["ada", "Thanks!"],
    ]) {
      scene.pull.addReply(thread, who, body);
    }
    expect((await read()).threads[0].reason).toBe("Only cron calls this.");
  });

  it("asks once about each person, and credits nobody when GitHub will not say", async () => {
    openThread().resolvedBy = "grace";
    openThread().resolvedBy = "grace";
    const isLookUp = ({ path }) => path.endsWith("/permission");
    scene.github.intercept = (request, proceed) => (isLookUp(request) ? FORBIDDEN : proceed());
    const { threads } = await read('[dismissal]\nby = "writers"');
    expect(threads.map(({ dismissedBy }) => dismissedBy)).toEqual([undefined, undefined]);
    expect(scene.github.requests.filter(isLookUp)).toHaveLength(1);
  });

  it("still finds the tags when resolution cannot be read", async () => {
    openThread().resolvedBy = "grace";
    scene.github.intercept = ({ body }, proceed) => (body.query?.includes("reviewThreads") ? FORBIDDEN : proceed());
    const { threads, unreadable } = await read();
    expect(threads).toMatchObject([{ body: tag, tampered: false }]);
    expect(threads[0].dismissedBy).toBeUndefined();
    expect(unreadable).toMatch(/not accessible/);
  });
});

describe("rate limits", () => {
  const limited = (status, headers, body = { message: "API rate limit exceeded" }) => ({ status, headers, body });

  it.each([
    limited(403, { "retry-after": "0" }),
    limited(429, { "retry-after": "0" }),
    limited(200, { "retry-after": "0" }, { errors: [{ type: "RATE_LIMITED", message: "Slow down" }] }),
  ])("waits out a $status", async (refusal) => {
    const refusals = [refusal];
    openThread();
    scene.github.intercept = ({ path }, proceed) => (path === "/graphql" && refusals.pop()) || proceed();
    expect((await read()).reviews).toHaveLength(1);
  });

  it("says when to come back, instead of waiting an hour", async () => {
    const reset = String(Math.round(Date.now() / 1000) + 3570);
    scene.github.intercept = () => limited(403, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset });
    await expect(read()).rejects.toThrow(/Run again in \d\d min/);
    expect(scene.github.requests).toHaveLength(1);
  });
});
