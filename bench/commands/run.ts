import assert from "node:assert/strict";
import { median, printTable, rounded } from "../figures.js";
import { type Measurement, measure } from "../measure.js";
import { startProject } from "./project.js";
import { TRIALS } from "./trials.js";

const USAGE = `Usage: npx tsx bench/commands/run.ts REPOSITORY

Times every command and the Action against bare Node's start, on loopback hosts with a model that answers at once.
Small is a one-line change to a tiny repository. Large is the last 20 commits of REPOSITORY, with 20 findings and a
past of 200 pull requests. Build first.`;
const RUNS = 3;

type Figures = Record<"ms" | "megabytes", number>;

const [repository] = process.argv.slice(2);
if (!repository) {
  console.error(USAGE);
  process.exit(2);
}

const bareRuns: Measurement[] = [];
const small = await measureAll();
const large = await measureAll(repository);
const bare = mediansOf(bareRuns);
const columns = (size: string, { ms, megabytes }: Figures = bare): Record<string, number> => ({
  [`${size}, ms`]: Math.round(ms),
  [`${size}, times Node`]: rounded(ms / bare.ms),
  [`${size}, MB`]: Math.round(megabytes),
  [`${size}, times Node's MB`]: rounded(megabytes / bare.megabytes),
});
printTable(
  ["node -e 0", ...small.keys()].map((name) => ({
    Command: name,
    ...columns("Small", small.get(name)),
    ...columns("Large", large.get(name)),
  })),
);

async function measureAll(real?: string): Promise<Map<string, Figures>> {
  const figures = new Map<string, Figures>();
  const project = await startProject(real);
  try {
    for (const { name, prints, prepare } of TRIALS) {
      const runs: Measurement[] = [];
      for (let count = 0; count < RUNS; count++) {
        const run = await measure(await prepare(project));
        // A command that gave up would be quick for the wrong reason.
        const output = run.stdout + run.stderr;
        assert(run.code !== 2 && prints.test(output), `${name} did not do its work.\n${output.slice(-2000)}`);
        runs.push(run);
        // In turns, so that both meet the same load on the machine.
        bareRuns.push(await measure({ args: ["-e", "0"], directory: project.repo.dir, env: project.env }));
      }
      figures.set(name, mediansOf(runs));
    }
  } finally {
    await project.close();
  }
  return figures;
}

function mediansOf(runs: readonly Measurement[]): Figures {
  return { ms: median(runs.map(({ ms }) => ms)), megabytes: median(runs.map(({ megabytes }) => megabytes)) };
}
