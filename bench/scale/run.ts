import { limits } from "./limits.js";
import { scan } from "./scan.js";
import { sizes } from "./sizes.js";

const PARTS = new Map(Object.entries({ sizes, scan, limits }));

const names = process.argv.length > 2 ? process.argv.slice(2) : [...PARTS.keys()];
if (!names.every((name) => PARTS.has(name))) {
  console.error(
    `Usage: npx tsx bench/scale/run.ts [${[...PARTS.keys()].join("] [")}]\nBuild the command first, or set DEMUR_CLI to another build.`,
  );
  process.exit(2);
}
for (const name of names) await PARTS.get(name)?.();
