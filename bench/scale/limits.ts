import { rounded } from "../figures.js";
import { addedFiles } from "./changes.js";
import { measureReview } from "./measure.js";

const HEAP_MB = 256;
const MB = 1024 * 1024;
const CASES = [
  { input: "20,001 files", count: 20_001, bytes: 1, named: /20,?000/ },
  { input: "110 MB of diff in 110 files", count: 110, bytes: MB, named: /100 MB/ },
  { input: "110 MB of diff in one file", count: 1, bytes: 110 * MB, named: /100 MB/ },
  { input: "300 KB of settings", count: 1, bytes: 1, settings: "# padding\n".repeat(30 * 1024), named: /256 KB/ },
];

/** Whether input past each limit is refused by name, with no model call, on a small heap. */
export async function limits(): Promise<boolean> {
  const small = addedFiles(1, 1);
  const baseline = await measureReview(small.dir).finally(small.remove);
  const rows = [];
  for (const { input, count, bytes, settings, named } of CASES) {
    const repo = addedFiles(count, bytes);
    const run = await measureReview(repo.dir, { settings, heapMb: HEAP_MB }).finally(repo.remove);
    rows.push({
      input,
      refused: run.code === 2 && named.test(run.stderr),
      ms: Math.round(run.ms),
      "x one-file review": rounded(run.ms / baseline.ms),
      "peak MB": Math.round(run.megabytes),
      "model calls": run.calls,
    });
  }
  console.log(`Past the limits, with a heap of ${HEAP_MB} MB. Target: refused by name, with no model call.`);
  console.table(rows);
  return rows.every((row) => row.refused && row["model calls"] === 0);
}
