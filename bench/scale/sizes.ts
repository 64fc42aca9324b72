import assert from "node:assert/strict";
import { median, printTable } from "../figures.js";
import { editedFiles, longLine } from "./changes.js";
import { type MeasuredReview, measureReview } from "./review.js";

const RUNS = 3;
const RETRIEVAL = "[retrieval]\nenabled = true\n";
const CHANGES = [
  { name: "100 files", files: 100, make: () => editedFiles(100) },
  { name: "1,000 files", files: 1000, make: () => editedFiles(1000) },
  { name: "10,000 files", files: 10_000, make: () => editedFiles(10_000) },
  { name: "One line of 5 MB", files: 1, make: () => longLine(5 * 2 ** 20) },
  { name: "The same, with retrieval", files: 1, make: () => longLine(5 * 2 ** 20), settings: RETRIEVAL },
];

/** How time, memory and git's processes grow with a change. */
export async function sizes(): Promise<void> {
  const rows = [];
  for (const { name, files, make, settings } of CHANGES) {
    const repo = make();
    const runs: MeasuredReview[] = [];
    try {
      for (let run = 0; run < RUNS; run++) runs.push(await measureReview(repo, { settings }));
    } finally {
      repo.remove();
    }
    // A run that left files unread would be quick for the wrong reason.
    for (const { code, stdout, stderr } of runs) {
      assert(code === 0 && JSON.parse(stdout).coverage.reviewed.length === files, stderr.slice(-2000));
    }
    const middle = (figure: keyof MeasuredReview): number => Math.round(median(runs.map((run) => Number(run[figure]))));
    rows.push({
      Change: name,
      "Time, ms": middle("ms"),
      "CPU, ms": middle("cpuMs"),
      "Peak MB": middle("megabytes"),
      "Git processes": middle("gitProcesses"),
      "Model calls": middle("calls"),
    });
  }
  printTable(rows);
}
