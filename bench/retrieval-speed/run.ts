// Times the built `demur context` against ripgrep in a working copy, and against `git grep` for a commit.
// Usage: npx tsx bench/retrieval-speed/run.ts REPOSITORY NAME...
// REPOSITORY has everything committed. Names are such as symbol:total or callers:total. Needs rg and GNU time.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import * as z from "zod";
import { median } from "../figures.js";

interface Sample {
  wallMs: number;
  cpuMs: number;
  peakMb: number;
  stdout: string;
}

const ROUNDS = 15;
const CLI = fileURLToPath(new URL("../../apps/cli/dist/cli.js", import.meta.url));
const Report = z.object({ answers: z.array(z.object({ request: z.string(), status: z.string() })) });

function measure(cwd: string, command: readonly string[]): Sample {
  const started = performance.now();
  const run = spawnSync("time", ["-f", "%U %S %M", ...command], { cwd, encoding: "utf8", maxBuffer: 1 << 30 });
  const wallMs = performance.now() - started;
  if (run.status !== 0) throw new Error(`${command.join(" ")} failed: ${run.error?.message ?? run.stderr}`);
  const [user = 0, system = 0, peakKb = 0] = (run.stderr.trim().split("\n").at(-1) ?? "").split(" ").map(Number);
  return { wallMs, cpuMs: (user + system) * 1000, peakMb: peakKb / 1024, stdout: run.stdout };
}

function medianOf(samples: readonly Sample[], figure: "wallMs" | "cpuMs"): number {
  return median(samples.map((sample) => sample[figure]));
}

function compare(cwd: string, ours: readonly string[], theirs: readonly string[]): Record<string, string | number> {
  // The first run of each warms the page cache, and shows that there is something to find.
  const missed = Report.parse(JSON.parse(measure(cwd, ours).stdout)).answers.find(
    ({ status }) => status !== "attached",
  );
  if (missed) throw new Error(`${missed.request} is ${missed.status}. Choose names that have an answer.`);
  measure(cwd, theirs);
  // Taking turns spreads any other load on the machine over both.
  const rounds = Array.from({ length: ROUNDS }, () => [measure(cwd, ours), measure(cwd, theirs)] as const);
  const demur = rounds.map(([sample]) => sample);
  const baseline = rounds.map(([, sample]) => sample);
  return {
    "demur ms": Math.round(medianOf(demur, "wallMs")),
    "baseline ms": Math.round(medianOf(baseline, "wallMs")),
    "wall ratio": (medianOf(demur, "wallMs") / medianOf(baseline, "wallMs")).toFixed(2),
    "CPU ratio": (medianOf(demur, "cpuMs") / medianOf(baseline, "cpuMs")).toFixed(2),
    "largest process MB": Math.round(Math.max(...demur.map(({ peakMb }) => peakMb))),
  };
}

const [repository, ...names] = process.argv.slice(2);
if (repository === undefined || names.length === 0) {
  console.error("Usage: npx tsx bench/retrieval-speed/run.ts REPOSITORY NAME...");
  process.exit(2);
}

const sizes = measure(repository, ["git", "ls-tree", "-r", "--format=%(objectsize)", "HEAD"]).stdout.trim().split("\n");
const megabytes = sizes.reduce((sum, size) => sum + (Number(size) || 0), 0) / 1e6;
console.log(`${sizes.length} files, ${Math.round(megabytes)} MB; medians of ${ROUNDS} runs`);

const search = ["-n", "-w", "-F", ...names.flatMap((name) => ["-e", name.split(/[:.]/).at(-1) ?? name])];
const context = [process.execPath, CLI, "context", "--format", "json", "--max-kb", "1024", ...names];
console.table({
  "working copy, against rg": compare(repository, context, ["rg", "--no-config", ...search, "."]),
  "commit, against git grep": compare(repository, [...context, "--rev", "HEAD"], ["git", "grep", ...search, "HEAD"]),
});
