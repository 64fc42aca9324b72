import { median, rounded } from "../figures.js";
import { editedFiles } from "./changes.js";
import { type Measurement, measureReview } from "./measure.js";

const COUNTS = [100, 1000, 10_000];
const RUNS = 3;

/** Whether time grows in step with the number of changed files, memory stays bounded, and git's processes do not grow. */
export async function files(): Promise<boolean> {
  const rows = [];
  let before: number | undefined;
  for (const count of COUNTS) {
    const repo = editedFiles(count);
    const runs: Measurement[] = [];
    try {
      for (let run = 0; run < RUNS; run++) runs.push(complete(await measureReview(repo.dir), count));
    } finally {
      repo.remove();
    }
    const ms = median(runs.map((run) => run.ms));
    rows.push({
      files: count,
      ms: Math.round(ms),
      "x previous": before === undefined ? 1 : rounded(ms / before),
      "peak MB": Math.round(Math.max(...runs.map((run) => run.megabytes))),
      "git processes": Math.max(...runs.map((run) => run.gitProcesses)),
      "model calls": Math.max(...runs.map((run) => run.calls)),
    });
    before = ms;
  }
  console.log("Changed files. Target: at most 12 times the previous row, under 1024 MB, no more git processes.");
  console.table(rows);
  const processes = new Set(rows.map((row) => row["git processes"]));
  return processes.size === 1 && rows.every((row) => row["x previous"] <= 12 && row["peak MB"] < 1024);
}

/** A run that left files unread would be quick for the wrong reason. */
function complete(run: Measurement, count: number): Measurement {
  if (run.code === 0 && JSON.parse(run.stdout).coverage.reviewed.length === count) return run;
  throw new Error(`The review of ${count} files did not read them all (exit ${run.code}).\n${run.stderr.slice(-2000)}`);
}
