import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { DemurError, overridesFrom, parseSettings, type Settings } from "@demur/engine";
import * as z from "zod";
import { bundledCases, type Case, loadCase, SPLITS } from "./cases.js";

export interface Options {
  cases: Case[];
  settings: Settings;
  config?: string;
  exchange?: string;
  verbose: boolean;
}

const USAGE = `Usage: npx tsx bench/quality/run.ts [CASE.toml...] [--split tune|held-out|all] [--retrieval on|off]
         [--model PROVIDER/NAME] [--config FILE] [--profile NAME] [--exchange DIR] [--verbose]`;

const text = { type: "string" } as const;
const flagTypes = { model: text, config: text, profile: text, exchange: text, split: text, retrieval: text };

const choices = z.object({
  split: z.enum([...SPLITS, "all"]).default("tune"),
  retrieval: z.enum(["on", "off"]).optional(),
});

export function readOptions(args: string[], env: NodeJS.ProcessEnv): Options {
  const { values, positionals, split, retrieval, content } = withUsage(() => {
    const parsed = parseArgs({ args, allowPositionals: true, options: { ...flagTypes, verbose: { type: "boolean" } } });
    const { config } = parsed.values;
    return { ...parsed, ...choices.parse(parsed.values), content: config ? readFileSync(config) : undefined };
  });
  const { config, exchange, verbose = false } = values;

  const parsed = parseSettings(content, { source: config, overrides: overridesFrom(values, env) });
  if (parsed.kind === "invalid") throw new DemurError(parsed.message);
  const { settings } = parsed;
  if (!settings.models.deep && !exchange) {
    throw new DemurError(`There is no model to measure. Pass --model, --config or --exchange.\n${USAGE}`);
  }
  const enabled = retrieval ? retrieval === "on" : settings.retrieval.enabled;
  const splits = split === "all" ? SPLITS : [split];
  return {
    cases: positionals.length > 0 ? positionals.map(loadCase) : splits.flatMap(bundledCases),
    settings: { ...settings, retrieval: { ...settings.retrieval, enabled } },
    config,
    exchange,
    verbose,
  };
}

function withUsage<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new DemurError(
      `${error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message}\n${USAGE}`,
    );
  }
}
