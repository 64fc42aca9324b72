import { expect, it } from "vitest";
import { gitLabHost } from "./gitlab-host.js";
import { seedsFrom, simulate } from "./simulate.js";

it("finds no fault in two histories on GitLab", { timeout: 180_000 }, async () => {
  const { failures, counts } = await simulate(seedsFrom(1, 2), gitLabHost);

  expect(failures.map(({ story }) => story)).toEqual([]);
  expect(counts.get("scope: since-last-review")).toBeGreaterThan(2);
});
