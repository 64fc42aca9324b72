import { dirname, resolve } from "node:path";
import { connectModels } from "@demur/adapters/models";
import { DemurError, type Price, plainText } from "@demur/engine";
import { openExchange } from "./exchange.js";
import { type Options, readOptions } from "./options.js";
import { type Outcome, play, type Reviewer } from "./play.js";
import { detailLines, qualityLines, spendLines } from "./report.js";

const UNPRICED: Price = { input: 0, cachedInput: 0, cacheWrite: 0, output: 0 };

async function main(): Promise<number> {
  const options = readOptions(process.argv.slice(2), process.env);
  const nextReviewer = await connect(options);
  const outcomes: Outcome[] = [];
  for (const subject of options.cases) {
    outcomes.push(await play(subject, nextReviewer(), process.env));
    if (process.stderr.isTTY) process.stderr.write(`${outcomes.length}/${options.cases.length}\r`);
  }
  console.log(present(outcomes, options).join("\n"));
  return outcomes.every(({ kind }) => kind === "scored") ? 0 : 1;
}

async function connect({ settings, config, exchange }: Options): Promise<() => Reviewer> {
  const root = config ? dirname(resolve(config)) : process.cwd();
  const { models, secrets, keyFiles, missingKey } = await connectModels(settings, {
    env: process.env,
    root,
    keyless: exchange !== undefined,
  });
  if (exchange === undefined) {
    if (missingKey) throw new DemurError(missingKey);
    return () => ({ settings, models, secrets, privatePaths: keyFiles });
  }
  return () => {
    const { model, unanswered } = openExchange(exchange, models.kind === "ready" ? models.deep.price : UNPRICED);
    return { settings, models: { kind: "ready", deep: model, triage: model }, unanswered };
  };
}

function present(outcomes: readonly Outcome[], { settings, exchange, verbose }: Options): string[] {
  const scores = outcomes.flatMap((outcome) => (outcome.kind === "scored" ? [outcome.score] : []));
  const spend = outcomes.flatMap((outcome) => (outcome.kind === "pending" ? [] : outcome.spend));
  const unfinished = outcomes.filter((outcome) => outcome.kind === "unfinished");
  // Sorted by hash, so that their order does not tell whoever answers which case is which.
  const requests = outcomes.flatMap((outcome) => (outcome.kind === "pending" ? outcome.requests : [])).sort();
  const { deep } = settings.models;
  const model = exchange ? `replies from ${exchange}` : `${deep?.provider}/${deep?.name}`;
  const setup = `${model}, profile ${settings.profile}, retrieval ${settings.retrieval.enabled ? "on" : "off"}`;

  const lines = verbose ? scores.flatMap((score) => [...detailLines(score), ""]) : [];
  lines.push(`${scores.length} of ${outcomes.length} cases scored: ${setup}`);
  if (scores.length > 0) {
    lines.push(...qualityLines(scores), ...spendLines(spend, { estimated: !!exchange, priced: !!deep }));
  }
  for (const { name, reason } of unfinished)
    lines.push(`Not scored, as its review is incomplete: ${name}: ${plainText(reason)}`);
  return requests.length > 0 ? [...lines, `Requests without a reply: ${requests.length}`, ...requests] : lines;
}

try {
  process.exitCode = await main();
} catch (error) {
  if (!(error instanceof DemurError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
