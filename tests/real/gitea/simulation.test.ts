import { afterAll, beforeAll, expect, it } from "vitest";
import { giteaHost } from "../../../bench/simulation/gitea-host.js";
import { simulate } from "../../../bench/simulation/simulate.js";
import { type GiteaDaemon, startGitea } from "./server.js";

/** Between them they rebase, merge, lose commits, overtake a run, go without a model, and meddle with the page. */
const SEEDS = [14, 42, 43, 53];

let gitea: GiteaDaemon;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

it("finds no fault in histories that are played on the server", { timeout: 600_000 }, async () => {
  const { failures, counts } = await simulate(SEEDS, giteaHost(gitea));

  expect(failures.map(({ story }) => story)).toEqual([]);
  expect(counts.get("scope: since-last-review")).toBeGreaterThan(2);
});
