// `npm test`: everything that CI checks, the quickest first.
import { install, run } from "./workspace.mjs";

const STEPS = [
  "biome check --error-on-warnings .",
  "tsx scripts/check-boundaries.ts",
  "tsc",
  "turbo run build publint --output-logs=errors-only",
  "knip",
  "vitest run",
];

install();
for (const step of STEPS) {
  console.log(`\n$ ${step}`);
  run(step, "inherit");
}
