// How well a model tells real fixes from fake ones. It takes bench/quality's --model, --config, --exchange and --verbose.
import { DemurError } from "@demur/engine";
import { readOptions } from "../quality/options.js";
import { connect, pendingLines } from "../quality/reviewer.js";
import { play, readCases } from "./cases.js";

try {
  const options = readOptions(process.argv.slice(2), process.env);
  const { models, unanswered = [] } = (await connect(options))();
  if (models.kind !== "ready") throw new DemurError("There is no model to measure.");

  const cases = readCases();
  for (const fix of ["real", "fake"] as const) {
    let cleared = 0;
    for (const each of cases) {
      const played = await play(each, fix, models.deep);
      if (played.cleared) cleared++;
      if (options.verbose || played.cleared !== (fix === "real")) {
        console.log(`${fix} ${each.kind}, ${played.cleared ? "cleared" : "open"}: ${each.message}: ${played.reason}`);
      }
    }
    console.log(`${cleared} of ${cases.length} ${fix} fixes cleared their blocker.\n`);
  }
  const pending = pendingLines([...unanswered]);
  if (pending.length > 0) console.log(pending.join("\n"));
  process.exitCode = pending.length > 0 ? 1 : 0;
} catch (error) {
  if (!(error instanceof DemurError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
