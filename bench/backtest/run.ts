// Times the search for a backtest's cases against a plain `git log` of the same commits.
// Usage: npx tsx bench/backtest/run.ts REPOSITORY [RANGE]
import { findPastChanges } from "@demur/adapters/git";
import { median, rounded } from "../figures.js";
import { git } from "../git.js";

const RUNS = 5;

async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const [repository = ".", range = "HEAD"] = process.argv.slice(2);
const find = (): ReturnType<typeof findPastChanges> =>
  findPastChanges(repository, { env: process.env, range, limit: 10 });
const { commitsRead, changes } = await find();
const ratios: number[] = [];
for (let run = 0; run < RUNS; run++) {
  ratios.push((await milliseconds(find)) / (await milliseconds(() => git(repository, "log", range))));
}
console.log(`${changes.length} cases in ${commitsRead} commits: ${rounded(median(ratios))} times git log`);
console.log(`Each run: ${ratios.map(rounded).join(", ")}`);
