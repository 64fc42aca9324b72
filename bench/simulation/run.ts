import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import * as ownEngine from "@demur/engine";
import { providePrograms } from "../../scripts/conda.mjs";
import type { OpenHost } from "./host.js";
import { memoryHost } from "./memory-host.js";
import type { FailedHistory } from "./play.js";
import { seedsFrom, simulate } from "./simulate.js";

const USAGE = `Usage: npx tsx bench/simulation/run.ts [--histories 1000] [--seed 1] [--engine FILE | --gitlab | --gitea]

Plays random pull requests against the engine, one for each seed from the given one up. Prints the shortest history that
breaks each rule (a single history with its files), and how often each step and check occurred.
--engine names the entry point of another build of @demur/engine. --gitlab plays them on a loopback GitLab, through git
and HTTP, and --gitea on a real Gitea. Both take seconds for each.`;

async function chooseHost({
  path,
  gitlab,
  gitea,
}: Record<string, unknown>): Promise<{ openHost: OpenHost; stop?(): Promise<void> }> {
  if (gitlab) return { openHost: (await import("./gitlab-host.js")).gitLabHost };
  if (!gitea) return { openHost: memoryHost(path ? await import(pathToFileURL(resolve(`${path}`)).href) : ownEngine) };
  providePrograms("gitea");
  const server = await (await import("../../tests/real/gitea/server.js")).startGitea();
  return { openHost: (await import("./gitea-host.js")).giteaHost(server), stop: server.stop };
}

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({
    strict: false,
    options: {
      histories: { type: "string", default: "1000" },
      seed: { type: "string", default: "1" },
      engine: { type: "string" },
      gitlab: { type: "boolean" },
      gitea: { type: "boolean" },
    },
  });
  const { histories, seed, engine: path, gitlab, gitea, ...unknown } = values;
  const isCount = (value: unknown): boolean => /^[1-9]\d{0,6}$/.test(String(value));
  if (!isCount(histories) || !isCount(seed) || path === true || positionals.length + Object.keys(unknown).length > 0) {
    console.error(USAGE);
    return 2;
  }

  const { openHost, stop } = await chooseHost({ path, gitlab, gitea });
  const seeds = seedsFrom(Number(seed), Number(histories));
  const onFailure = ({ seed, error, rule }: FailedHistory): void => console.error(`Seed ${seed}, ${error}, on ${rule}`);
  const start = process.cpuUsage();
  const { failures, counts } = await simulate(seeds, openHost, { onFailure, showFiles: seeds.length === 1 }).finally(
    stop,
  );
  const { user, system } = process.cpuUsage(start);

  const byRule = new Map<string, FailedHistory[]>();
  for (const failure of failures.toSorted((a, b) => a.story.length - b.story.length)) {
    const key = `${failure.error}: ${failure.rule}`;
    byRule.set(key, [...(byRule.get(key) ?? []), failure]);
  }
  for (const [shortest] of byRule.values()) console.log(`${shortest?.story}\n`);

  const row = (count: number | undefined, text: string): void => console.log(`${String(count).padStart(7)}  ${text}`);
  for (const event of [...counts.keys()].sort()) row(counts.get(event), event);
  console.log();
  for (const [key, list] of [...byRule].sort(([a], [b]) => a.localeCompare(b))) {
    const some = list.slice(0, 8).map((failure) => failure.seed);
    row(list.length, `FAILED, ${key} (seeds ${some.join(" ")})`);
  }
  const ending = (error: FailedHistory["error"]): number =>
    failures.filter((failure) => failure.error === error).length;
  console.log(
    `${seeds.length} histories: ${ending("false green")} false greens, ${ending("false red")} false reds, ` +
      `${ending("crash")} crashes. ${((user + system) / 1000 / seeds.length).toFixed(1)} ms of CPU time each.`,
  );
  return failures.length === 0 ? 0 : 1;
}

process.exitCode = await main();
