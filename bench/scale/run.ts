import { files } from "./files.js";
import { limits } from "./limits.js";
import { startUp } from "./start-up.js";

const PARTS = new Map<string, () => boolean | Promise<boolean>>([
  ["start-up", startUp],
  ["files", files],
  ["limits", limits],
]);

const names = process.argv.length > 2 ? process.argv.slice(2) : [...PARTS.keys()];
if (!names.every((name) => PARTS.has(name))) {
  console.error(
    `Usage: npx tsx bench/scale/run.ts [${[...PARTS.keys()].join("] [")}]\nBuild the command first, or set DEMUR_CLI to another build.`,
  );
  process.exit(2);
}
for (const name of names) {
  const met = await PARTS.get(name)?.();
  console.log(met ? "Met.\n" : "MISSED.\n");
  if (!met) process.exitCode = 1;
}
