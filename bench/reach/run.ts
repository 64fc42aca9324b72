// What working out the reach of 100 open findings adds to a one-line push, in a repository of 15,000 files.
// Usage: npx tsx bench/reach/run.ts
import { execFileSync } from "node:child_process";
import { openRepository } from "@demur/adapters/git";
import { parseSettings, type Review, review } from "@demur/engine";
import { createRepo, gitEnvironment } from "@demur/testkit/git";
import { buggy, filler, Page, scriptedModel } from "../../packages/engine/tests/kit/index.js";
import { median, report } from "../figures.js";

const FILES = 15_000;
const FINDINGS = 100;
const REPEATS = 15;

const repo = createRepo();
const page = new Page();
const pathOf = (index: number): string => `src/part-${index % 150}/file-${index}.ts`;
const sourceOf = (index: number): string =>
  `${filler(`value${index}_`, 30)}function call${index}(amount) {\n  flawed${index}(amount);\n}\n`;

/** Without a working copy, which would take longer to write than the benchmark takes to run. */
function commit(branch: string, from: string | undefined, files: [path: string, text: string][]): void {
  const header = `commit refs/heads/${branch}\ncommitter Test <> 0 +0000\ndata 0\n${from ? `from ${from}\n` : ""}`;
  const entries = files.map(([path, text]) => `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`);
  execFileSync("git", ["fast-import", "--quiet"], {
    cwd: repo.dir,
    env: gitEnvironment(),
    input: header + entries.join(""),
  });
}

async function measure(branch: string, nearbyFixes: boolean): Promise<{ result: Review; ms: number; cpuMs: number }> {
  const parsed = parseSettings(`budget.unlimited = true\ngate.nearby_fixes = ${nearbyFixes}`);
  if (parsed.kind === "invalid") throw new Error(parsed.message);
  const model = scriptedModel("deep", 1, () => {});
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  const repository = await openRepository(repo.dir, { env: gitEnvironment() });
  const target = await repository.target({ range: `main..${branch}`, include: "commits" });
  const result = await review(
    { ...target, settings: parsed.settings },
    { repository, models: { kind: "ready", deep: model, triage: model }, history: async () => page.history() },
  ).finally(() => repository.close());
  const { user, system } = process.cpuUsage(cpu);
  return { result, ms: performance.now() - start, cpuMs: (user + system) / 1000 };
}

try {
  commit(
    "main",
    undefined,
    Array.from({ length: FILES }, (_, index) => [pathOf(index), sourceOf(index)]),
  );
  const flawed = (index: number): [string, string] => [
    pathOf(FILES + index),
    filler("v", 30) + buggy(`flawed${index}`),
  ];
  commit(
    "feature",
    "refs/heads/main",
    Array.from({ length: FINDINGS }, (_, index) => flawed(index)),
  );
  page.publish((await measure("feature", true)).result);

  for (const [branch, what, index, rechecks] of [
    ["far", "out of reach", FINDINGS + 1, 0],
    ["near", "in a caller", 1, 1],
  ] as const) {
    commit(branch, "refs/heads/feature", [[pathOf(index), sourceOf(index).replace("{\n", "{\n  check(amount);\n")]]);
    const pairs = [];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      pairs.push({ off: await measure(branch, false), on: await measure(branch, true) });
    }
    const { findings = [], spend } = pairs[0]?.on.result ?? {};
    const made = spend?.passes.filter(({ name }) => name === "recheck").length;
    if (findings.length !== FINDINGS || made !== rechecks)
      throw new Error(`${findings.length} findings, ${made} rechecks.`);
    for (const [measured, unit] of [
      ["time", "ms"],
      ["CPU time in Node", "cpuMs"],
    ] as const) {
      const without = `${Math.round(median(pairs.map(({ off }) => off[unit])))} ms without reach`;
      const ratio = median(pairs.map(({ on, off }) => on[unit] / off[unit]));
      report(`${measured} of a push ${what}, as a multiple`, ratio, 1.25, without);
    }
  }
} finally {
  repo.remove();
}
