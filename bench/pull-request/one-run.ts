// One run of the Action, in a process of its own so that its peak memory can be read. The log has stdout, so the
// measurement goes to the file that the argument names.
import { writeFile } from "node:fs/promises";
import { main } from "../../apps/action/src/main.js";

export interface JobMeasurement {
  ms: number;
  peakMb: number;
}

const started = performance.now();
await main(process.env, new AbortController().signal);
const measurement: JobMeasurement = {
  ms: Math.round(performance.now() - started),
  peakMb: Math.round(process.resourceUsage().maxRSS / 1024),
};
await writeFile(process.argv[2] ?? "", JSON.stringify(measurement));
