import { DemurError } from "@demur/engine";
import { FORBIDDEN, flaw, soundLines, startScene, tokenOf } from "@demur/testkit/github";
import { expect, it } from "vitest";
import { hostFrom, reviewPullRequest } from "./index.js";

const badGateway = { status: 502, headers: { "retry-after": "0" }, body: { message: "Bad gateway" } };

/** Each is given the request's turn, counted from the one that is to fail. */
const FAULTS = {
  "is lost on its way": (turn, proceed) => (turn === 0 ? badGateway : proceed()),
  "takes effect, and its answer is lost": (turn, proceed) =>
    proceed().then((reply) => (turn === 0 ? "hang-up" : reply)),
  "is refused": (turn, proceed) => (turn === 0 ? FORBIDDEN : proceed()),
  "is the last to take effect before an outage": async (turn, proceed) =>
    turn < 0 ? proceed() : (turn === 0 && (await proceed()) && badGateway) || badGateway,
};

const PUSHES = {
  "adds a second blocker": { files: { "b.ts": flaw("second") }, passes: false, threads: 2 },
  "fixes the blocker": { files: { "a.ts": soundLines("fixed", 1) }, passes: true, threads: 1 },
};

it.each([
  ["adds a second blocker", "is lost on its way"],
  ["adds a second blocker", "is the last to take effect before an outage"],
  ["fixes the blocker", "takes effect, and its answer is lost"],
  ["fixes the blocker", "is refused"],
])("after a push that %s, stays sound whichever request %s", { timeout: 300_000 }, async (push, fault) => {
  const { files, passes, threads } = PUSHES[push];
  const { repo, github, pull, env, close } = await startScene();
  const options = { host: hostFrom(env), repository: "acme/shop", number: 7, token: tokenOf(), env, publish: true };
  try {
    repo.commit({ "a.ts": flaw("first") });
    await reviewPullRequest(options);
    repo.commit(files);
    const before = { reviews: pull.reviews, threads: pull.threads };

    const recoveredFrom = new Set();
    let failing = 0;
    for (let reached = true; reached; failing++) {
      Object.assign(pull, structuredClone(before));
      let turn = -failing;
      github.intercept = (_request, proceed) => FAULTS[fault](turn++, proceed);
      const troubled = await reviewPullRequest(options).catch((error) => {
        expect(error).toBeInstanceOf(DemurError);
        return { passed: false };
      });
      reached = turn > 0;
      if (!passes) expect(troubled.passed).toBe(false);
      if (troubled.passed) expect(pull.reviews).toHaveLength(2);

      // Most faults leave the same thing behind, and the next run need only be tried on it once.
      const leftBehind = JSON.stringify([pull.reviews.map(({ body, state }) => [body, state]), pull.threads.length]);
      if (recoveredFrom.has(leftBehind)) continue;
      recoveredFrom.add(leftBehind);
      github.intercept = undefined;
      expect((await reviewPullRequest(options)).passed).toBe(passes);
      expect(pull.threads).toHaveLength(threads);
      expect(pull.reviews.map(({ state }) => state)).toEqual(
        passes ? ["DISMISSED", "COMMENTED"] : ["CHANGES_REQUESTED", "CHANGES_REQUESTED"],
      );
    }
    expect(failing).toBeGreaterThan(6);
  } finally {
    await close();
  }
});
