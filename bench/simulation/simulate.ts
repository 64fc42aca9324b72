import type { OpenHost } from "./host.js";
import { type FailedHistory, Play } from "./play.js";
import { writeScript } from "./script.js";

export interface SimulationOutcome {
  failures: FailedHistory[];
  /** How often each kind of step, run and check occurred. */
  counts: Map<string, number>;
}

/** Plays one history for each seed. A seed gives the same history whichever others it is played with. */
export async function simulate(
  seeds: readonly number[],
  openHost: OpenHost,
  { onFailure, showFiles }: { onFailure?: (failure: FailedHistory) => void; showFiles?: boolean } = {},
): Promise<SimulationOutcome> {
  const failures: FailedHistory[] = [];
  const counts = new Map<string, number>();
  const count = (event: string): void => void counts.set(event, (counts.get(event) ?? 0) + 1);
  for (const seed of seeds) {
    const script = writeScript(seed);
    const host = await openHost(script);
    const found = await new Play(script, host, { count, showFiles }).toTheEnd().finally(() => host.close());
    failures.push(...found);
    for (const failure of found) onFailure?.(failure);
  }
  return { failures, counts };
}

export function seedsFrom(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => first + index);
}
