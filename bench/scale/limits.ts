import assert from "node:assert/strict";
import { printTable } from "../figures.js";
import { addedFiles } from "./changes.js";
import { measureReview } from "./review.js";

const HEAP_MB = 256;
const MB = 1024 * 1024;
const CASES = [
  { input: "20,001 files", count: 20_001, bytes: 1, named: /20,?000/ },
  { input: "110 MB of diff in 110 files", count: 110, bytes: MB, named: /100 MB/ },
  { input: "110 MB of diff in one file", count: 1, bytes: 110 * MB, named: /100 MB/ },
  { input: "300 KB of settings", count: 1, bytes: 1, settings: "# padding\n".repeat(30 * 1024), named: /256 KB/ },
];

/** What it takes to refuse input past each limit by name, with no model call, on a small heap. */
export async function limits(): Promise<void> {
  const rows = [];
  for (const { input, count, bytes, settings, named } of CASES) {
    const repo = addedFiles(count, bytes);
    const nodeFlags = [`--max-old-space-size=${HEAP_MB}`];
    const run = await measureReview(repo, { settings, nodeFlags }).finally(repo.remove);
    assert(run.code === 2 && named.test(run.stderr) && run.calls === 0, `${input} was not refused.\n${run.stderr}`);
    rows.push({
      [`Refused, with a heap of ${HEAP_MB} MB`]: input,
      "Time, ms": Math.round(run.ms),
      "Peak MB": Math.round(run.megabytes),
    });
  }
  printTable(rows);
}
