import { parseArgs } from "node:util";
import { seedsFrom, simulate } from "./simulate.js";

const USAGE = `Usage: npx tsx bench/simulation/run.ts [--histories 200] [--seed 1]

Plays random pull requests against the engine, one for each seed from the given one up. Prints the steps of every
history that fails a check, and how often each kind of step and check occurred.`;

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({
    strict: false,
    options: { histories: { type: "string", default: "200" }, seed: { type: "string", default: "1" } },
  });
  const { histories, seed, ...unknown } = values;
  const isCount = (value: unknown): boolean => /^[1-9]\d{0,6}$/.test(String(value));
  if (!isCount(histories) || !isCount(seed) || positionals.length + Object.keys(unknown).length > 0) {
    console.error(USAGE);
    return 2;
  }

  const seeds = seedsFrom(Number(seed), Number(histories));
  const { failures, counts } = await simulate(seeds, ({ story }) => console.log(`${story}\n`));
  for (const event of [...counts.keys()].sort()) console.log(`${String(counts.get(event)).padStart(7)}  ${event}`);
  console.log(`\n${failures.length} of ${seeds.length} histories failed.`);
  return failures.length === 0 ? 0 : 1;
}

process.exitCode = await main();
