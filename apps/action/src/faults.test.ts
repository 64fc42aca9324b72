import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { FORBIDDEN, flaw, soundLines, startScene, tokenOf } from "@demur/testkit/github";
import { it, vi } from "vitest";
import { main } from "./main.js";

// The runner's log and outputs would go to this process's own.
vi.mock("@actions/core");

// Every run asks git the same questions about the same commits, and starting git would be most of the time taken.
vi.mock("@demur/adapters/git", async (original) => {
  const git = await original();
  const remembered = (ask, keyOf = (...args) => JSON.stringify(args)) => {
    const answers = new Map();
    return (...args) => answers.get(keyOf(...args)) ?? answers.set(keyOf(...args), ask(...args)).get(keyOf(...args));
  };
  async function fetchOnce(options) {
    const repository = await git.fetchRepository(options);
    const questions = ["fetchPull", "ancestry", "compare", "patch", "read", "readBytes"];
    const methods = questions.map((name) => [name, remembered(repository[name].bind(repository))]);
    // It lies in the scene's own folder, and goes with that.
    return { ...repository, ...Object.fromEntries(methods), close: async () => {} };
  }
  return { ...git, fetchRepository: remembered(fetchOnce, ({ url }) => url) };
});

const badGateway = { status: 502, headers: { "retry-after": "0" }, body: { message: "Bad gateway" } };

/** Each is given the request's turn, counted from the one that is to fail. */
const FAULTS = {
  "is lost on its way": (turn, proceed) => (turn === 0 ? badGateway : proceed()),
  "is refused": (turn, proceed) => (turn === 0 ? FORBIDDEN : proceed()),
  "takes effect, and its answer is lost": async (turn, proceed) => {
    const reply = await proceed();
    return turn === 0 ? badGateway : reply;
  },
  "is the last to take effect before an outage": async (turn, proceed) => {
    const reply = turn <= 0 && (await proceed());
    return turn < 0 ? reply : badGateway;
  },
};
const PASSING_FAULTS = ["is lost on its way", "takes effect, and its answer is lost"];

const PUSHES = {
  "adds a second blocker": {
    files: { "b.ts": flaw("second") },
    sound: { passed: false, status: "failure", threads: 2, reviews: ["CHANGES_REQUESTED", "CHANGES_REQUESTED"] },
  },
  "fixes the blocker": {
    files: { "a.ts": soundLines("fixed", 1) },
    sound: { passed: true, status: "success", threads: 1, reviews: ["DISMISSED", "COMMENTED"] },
  },
};

const isRead = ({ method, path }) => method === "GET" || path === "/graphql";

it.concurrent.for(Object.keys(PUSHES))(
  "after a push that %s, stays sound whichever request fails, before or after it takes effect",
  { timeout: 600_000 },
  async (push, { expect, onTestFinished }) => {
    const { files, sound } = PUSHES[push];
    const { repo, github, pull, env, close } = await startScene();
    onTestFinished(close);
    const temp = join(repo.dir, ".git");
    const job = {
      ...env,
      INPUT_GITHUB_TOKEN: tokenOf(),
      INPUT_STATUS: "true",
      GITHUB_EVENT_NAME: "pull_request",
      GITHUB_EVENT_PATH: join(temp, "event.json"),
      RUNNER_TEMP: temp,
    };
    writeFileSync(job.GITHUB_EVENT_PATH, JSON.stringify({ pull_request: { number: 7 } }));
    const run = async () => ({
      passed: await main(job, new AbortController().signal),
      status: pull.statuses.at(-1)?.state,
      threads: pull.threads.length,
      reviews: pull.reviews.map(({ state }) => state),
    });

    repo.commit({ "a.ts": flaw("first") });
    await run();
    repo.commit(files);
    const before = structuredClone({ reviews: pull.reviews, threads: pull.threads, statuses: [] });
    github.requests.length = 0;
    expect(await run()).toEqual(sound);
    const requests = github.requests.splice(0);
    expect(requests.filter(({ path }) => path.startsWith("/statuses/"))).toHaveLength(2);

    const recoveredFrom = new Set();
    for (const [failing, request] of requests.entries()) {
      for (const [fault, answer] of Object.entries(FAULTS)) {
        // A read has no effect, so losing its answer is the same as losing it.
        if (isRead(request) && fault === "takes effect, and its answer is lost") continue;
        const when = `when request ${failing}, ${request.method} ${request.path}, ${fault}`;
        Object.assign(pull, structuredClone(before));
        let turn = -failing;
        github.intercept = (_request, proceed) => answer(turn++, proceed);
        const troubled = await run();

        if (PASSING_FAULTS.includes(fault)) expect(troubled, when).toEqual(sound);
        expect(troubled.reviews.length, when).toBeLessThanOrEqual(2);
        if (troubled.passed || troubled.status === "success") {
          expect([sound.passed, troubled.reviews.length], when).toEqual([true, 2]);
        }

        // Most faults leave the same thing behind, and the next run need only be tried on it once.
        const leftBehind = JSON.stringify([pull.reviews.map(({ body, state }) => [body, state]), troubled.threads]);
        if (recoveredFrom.has(leftBehind)) continue;
        recoveredFrom.add(leftBehind);
        github.intercept = undefined;
        expect(await run(), `the next run, ${when}`).toEqual(sound);
      }
    }
  },
);
