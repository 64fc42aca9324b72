import { DemurError } from "@demur/engine";
import { readOptions } from "./options.js";
import { runPastCases } from "./past/run.js";
import { runWrittenCases } from "./written-cases.js";

try {
  const options = readOptions(process.argv.slice(2), process.env);
  const { lines, complete } = await (options.clones ? runPastCases(options.clones, options) : runWrittenCases(options));
  console.log(lines.join("\n"));
  process.exitCode = complete ? 0 : 1;
} catch (error) {
  if (!(error instanceof DemurError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
