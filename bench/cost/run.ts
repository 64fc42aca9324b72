import { resolve } from "node:path";
import { parseArgs } from "node:util";
import type { ModelCall } from "@demur/testkit/models";
import { printTable, rounded } from "../figures.js";
import { calledNames, readChange, shareShown } from "./change.js";
import { answerable, demurCalls, openCodeReviewCalls } from "./reviewers.js";
import { secondRound, sum } from "./second-round.js";

const USAGE = `Usage: npx tsx bench/cost/run.ts REPOSITORY A..B [--ocr BINARY]

Counts the calls and request bytes of one review against a loopback model, and prices a second retrieval round.
Build the command first (or set DEMUR_CLI to another build).
BINARY is the platform binary of @alibaba-group/open-code-review, not its launcher.`;
const NAMES_ASKED = 3;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { ocr: { type: "string" } } });
const [repository, range] = positionals;
if (!repository || !range) {
  console.error(USAGE);
  process.exit(2);
}

const change = readChange(repository, range);
const diffBytes = Buffer.byteLength(change.diff);
console.log(`${change.paths.length} files, ${diffBytes} bytes of diff.`);

const row = (reviewer: string, calls: ModelCall[]): Record<string, string | number> => {
  const bytes = sum(calls, (call) => call.bytes);
  return {
    reviewer,
    calls: calls.length,
    "request bytes": bytes,
    "x diff": rounded(bytes / diffBytes),
    "share of added lines shown": rounded(shareShown(change, calls.map(({ text }) => text).join("\n"))),
  };
};
const traffic = [];
for (const profile of ["quick", "standard", "deep"]) {
  traffic.push(row(`demur ${profile}`, await demurCalls(change, { profile })));
}
if (values.ocr) traffic.push(row("open-code-review", await openCodeReviewCalls(change, resolve(values.ocr))));
printTable(traffic);

const candidates = calledNames(change).map((name) => `symbol:${name}`);
const names = candidates.length === 0 ? [] : (await answerable(change, candidates.slice(0, 40))).slice(0, NAMES_ASKED);
if (names.length === 0) {
  console.log("The change calls nothing that this repository defines, so there is no second round to price.");
} else {
  console.log(`A pass that asks for ${names.join(", ")}:`);
  const rounds = [];
  for (const family of ["openai", "anthropic"] as const) {
    const cost = await secondRound(change, family, names);
    rounds.push({
      family,
      "bytes added": Math.round(cost.addedBytes),
      "share cached": rounded(cost.cachedShare),
      "x first round": rounded(cost.ratio),
      "x retrieval off": rounded(cost.ratioToOff),
      "x first round, no cache": rounded(cost.uncachedRatio),
    });
  }
  printTable(rounds);
}
