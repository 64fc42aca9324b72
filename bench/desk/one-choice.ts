// Chooses a base and a state once, in a fresh process as the command does, and prints how long that took beside plain git.
import { gitEnvironment } from "@demur/testkit/git";
import { placeOf } from "../../apps/cli/src/state/location.js";
import { findStart } from "../../apps/cli/src/state/start.js";
import { openRepository } from "../../packages/adapters/src/git/index.js";
import { chooseBase } from "../../packages/adapters/src/git/local/base.js";
import { openCheckout } from "../../packages/adapters/src/git/local/checkout.js";
import { redoneStamps } from "../../packages/adapters/src/git/local/commits.js";

const [directory = "", branch = ""] = process.argv.slice(2);
const env = gitEnvironment();
const [checkout, repository] = [await openCheckout(directory, env), await openRepository(directory, { env })];
const head = (await repository.commitOf(branch)) ?? "";

const started = performance.now();
const { chosen: base, mergeBase, commits } = await chooseBase(checkout, { head, tip: head }, { branch });
const baseMs = performance.now() - started;
const work = {
  head,
  mergeBase,
  commits: commits.map(({ id }) => id),
  stamps: redoneStamps(commits),
  chosen: base,
};
const { state } = await findStart(repository, placeOf(repository, branch), work);
const chosen = performance.now();

await checkout.git.text(["for-each-ref"]);
await checkout.git.text(["merge-base", "origin/main", branch]);
console.log(
  JSON.stringify({
    name: base?.name,
    state: state.marker ? "found" : "none",
    baseMs,
    ms: chosen - started,
    gitMs: performance.now() - chosen,
  }),
);
await Promise.all([checkout.scratch.remove(), repository.close()]);
