import { execFileSync } from "node:child_process";
import { median, rounded } from "../figures.js";
import { CLI } from "./measure.js";

const RUNS = 31;

/** Whether `demur --version` starts within twice the time of Node with nothing to do. */
export function startUp(): boolean {
  const time = (...args: string[]): number => {
    const start = performance.now();
    // Node parses NODE_EXTRA_CA_CERTS as it starts, which would pad both sides.
    execFileSync(process.execPath, args, { env: {} });
    return performance.now() - start;
  };
  // In turns, so that both meet the same load on the machine.
  const runs = Array.from({ length: RUNS }, () => ({ bare: time("-e", "0"), demur: time(CLI, "--version") }));
  const bare = median(runs.map((run) => run.bare));
  const demur = median(runs.map((run) => run.demur));
  console.log("Start-up. Target: at most 2 times bare Node.");
  console.table([
    { "node -e 0, ms": Math.round(bare), "demur --version, ms": Math.round(demur), ratio: rounded(demur / bare) },
  ]);
  return demur / bare <= 2;
}
