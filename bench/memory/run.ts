import { parseArgs } from "node:util";
import { type LocalRepository, openRepository } from "@demur/adapters/git";
import { DemurError } from "@demur/engine";
import { measureCapacity } from "./capacity.js";
import { measureStability } from "./stability.js";

const USAGE = `Usage: npx tsx bench/memory/run.ts REPOSITORY [--commits 200] [--until HEAD]

Measures how many open blockers one marker holds, with the repository's own paths and sentences, and how many of the
lines that its commits leave untouched keep their symbol and are followed to where git blame puts them.`;

const LEAST_BLOCKERS = 300;
const LEAST_SHARE = 0.99;

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { commits: { type: "string", default: "200" }, until: { type: "string", default: "HEAD" } },
  });
  const [directory] = positionals;
  if (!directory || !/^[1-9]\d*$/.test(values.commits)) throw new DemurError(USAGE);

  const repository = await openRepository(directory, { env: process.env });
  try {
    const head = await repository.commitOf(values.until);
    if (!head) throw new DemurError(`${values.until} is not a commit of ${directory}.`);
    const met = [await showCapacity(repository, head), await showStability(repository, head, Number(values.commits))];
    return met.every(Boolean) ? 0 : 1;
  } finally {
    await repository.close();
  }
}

async function showCapacity(repository: LocalRepository, head: string): Promise<boolean> {
  const { blockers, exhausted, meanPathLength, meanMessageLength } = await measureCapacity(repository, head);
  console.log(
    `One marker holds ${blockers} open blockers${exhausted ? ", which is all that this repository could supply" : ""}`,
    `(paths of ${meanPathLength.toFixed(0)} and messages of ${meanMessageLength.toFixed(0)} characters on average).`,
  );
  return exhausted || blockers >= LEAST_BLOCKERS;
}

async function showStability(repository: LocalRepository, head: string, count: number): Promise<boolean> {
  const { commits, files, untouched, followed, sameSymbol, inSymbol } = await measureStability(repository, head, count);
  console.log(`${commits} commits up to ${head.slice(0, 10)} left ${untouched} lines untouched in ${files} files:`);
  const shares: [string, number, number][] = [
    ["followed to the right place", followed, untouched],
    ["kept their enclosing symbol", sameSymbol, untouched],
    ["kept it, of those inside one", inSymbol - (untouched - sameSymbol), inSymbol],
  ];
  for (const [label, part, whole] of shares) {
    console.log(
      `  ${whole > 0 ? ((100 * part) / whole).toFixed(3) : "-"}% ${label} (${whole - part} of ${whole} did not)`,
    );
  }
  return shares.every(([, part, whole]) => part >= whole * LEAST_SHARE);
}

process.exitCode = await main().catch((error: unknown) => {
  if (!(error instanceof DemurError || String(Object(error).code).startsWith("ERR_PARSE_ARGS"))) throw error;
  console.error((error as Error).message);
  return 2;
});
