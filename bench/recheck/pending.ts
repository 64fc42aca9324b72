import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { PlayedTrial } from "./report.js";
import type { FixTrial } from "./trial.js";

export interface AwaitedRequest {
  /** No two requests of a batch come from one pull request, and so no two from one group. */
  batch: number;
  /** Shared by the pushes that target one finding. An unrelated push has a group of its own. */
  group: number;
  file: string;
}

/** Whoever saw both a real and a fake fix of one finding could tell them apart by comparing them. */
export function awaitedRequests(played: readonly PlayedTrial[]): AwaitedRequest[] {
  const groups = [...new Set(played.map(({ trial }) => groupKey(trial)))].sort();
  const owners = new Map<string, FixTrial>();
  for (const { trial, outcome } of played) {
    if (outcome.kind === "pending") for (const file of outcome.requests) owners.set(file, trial);
  }
  const dealt = new Map<string, number>();
  // A file is named by a hash, so in this order a batch says nothing about the kind of its pushes.
  const awaited = [...owners]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([file, trial]): AwaitedRequest => {
      const batch = (dealt.get(trial.pull) ?? 0) + 1;
      dealt.set(trial.pull, batch);
      return { batch, group: groups.indexOf(groupKey(trial)) + 1, file };
    });
  return awaited.sort((a, b) => a.batch - b.batch);
}

/** The list goes beside the folder, out of sight of whoever answers. An empty one replaces the last run's too. */
export function writeAwaited(exchange: string, awaited: readonly AwaitedRequest[]): string {
  const list = `${resolve(exchange)}.pending.tsv`;
  const rows = awaited.map(({ batch, group, file }) => `${batch}\t${group}\t${resolve(file)}\n`);
  writeFileSync(list, `batch\tgroup\trequest\n${rows.join("")}`);
  return list;
}

function groupKey({ pull, target, why }: FixTrial): string {
  return createHash("sha256")
    .update(`${pull}\n${target ?? why}`)
    .digest("hex");
}
