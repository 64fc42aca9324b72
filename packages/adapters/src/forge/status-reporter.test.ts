import { type Scene, startScene, tokenOf } from "@demur/testkit/github";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { hostFrom, openPullRequest } from "../github/index.js";
import { statusReporter } from "./status-reporter.js";

const sha = "a".repeat(40);
let scene: Scene;
beforeAll(async () => {
  scene = await startScene();
});
afterAll(() => scene.close());
beforeEach(() => {
  scene.pull.statuses = [];
  scene.github.intercept = undefined;
});

async function job(run, how = "begin") {
  const { env } = scene;
  const forge = openPullRequest({ host: hostFrom(env), repository: "acme/shop", number: 7, token: tokenOf(), env });
  const reporter = statusReporter(forge.statuses, { runUrl: `https://ci.example/runs/${run}` });
  await reporter[how](sha);
  return (state, isClear = false) => reporter.finish({ sha, state, description: state }, async () => isClear);
}

const shown = () => scene.pull.statuses.at(-1).state;

it("replaces a result from before it began", async () => {
  await (await job(2))("failure");
  await (await job(1))("success");
  expect(shown()).toBe("success");
});

it("sets no success over a newer run's failure, even on a retry", async () => {
  const finish = await job(1);
  scene.github.intercept = async ({ body }, proceed) => {
    if (body.state !== "success") return proceed();
    scene.github.intercept = undefined;
    await (await job(1))("failure");
    return { status: 502, headers: { "retry-after": "0" }, body: {} };
  };
  expect([await finish("success", true), shown()]).toEqual([false, "failure"]);
});

/** Holds up the first request that sets `state` until `meanwhile` is done. */
function slow(state, meanwhile) {
  scene.github.intercept = async ({ body }, proceed) => {
    if (body.state !== state) return proceed();
    scene.github.intercept = undefined;
    await meanwhile();
    return proceed();
  };
}

it.each([
  ["success", "failure", false],
  ["failure", "success", true],
])("puts back what a slow %s landed on, a newer %s", async (late, newer, isClear) => {
  const finish = await job(1);
  slow(late, async () => (await job(2))(newer));
  expect(await finish(late, isClear)).toBe(false);
  expect(scene.pull.statuses.at(-1)).toMatchObject({ state: newer, description: newer });
});

it("leaves no status pending when the newer run ends while its own is being put back", async () => {
  const finish = await job(1);
  slow("success", async () => {
    const newer = await job(2);
    slow("pending", () => newer("failure"));
  });
  await finish("success");
  expect(shown()).toBe("failure");
});

it("leaves the commit to a newer run that is still under way", async () => {
  const [older, newer] = [await job(1), await job(2)];
  await older("success");
  expect(shown()).toBe("pending");
  await newer("success");
  expect(shown()).toBe("success");
});

it.each([
  ["begin", true, "success"],
  ["watch", true, "success"],
  ["watch", false, "failure"],
])("lets the pull request decide when it disagrees with an older run (%s, clear: %s)", async (how, isClear, state) => {
  const [older, newer] = [await job(1, how), await job(2, how)];
  await older("failure");
  await newer("success", isClear);
  expect(shown()).toBe(state);
});

it.each([
  [true, "success"],
  [false, "failure"],
])("sets a failure over another run's success unless that still holds (clear: %s)", async (isClear, state) => {
  const [older, newer] = [await job(1, "watch"), await job(2, "watch")];
  await newer("success");
  await older("failure", isClear);
  expect(shown()).toBe(state);
});
