import { type Failure, play } from "./play.js";
import { writeScript } from "./script.js";
import { openStage } from "./stage.js";

export interface Outcome {
  failures: Failure[];
  /** How often each kind of step, run and check occurred. */
  counts: Map<string, number>;
}

const HISTORIES_PER_REPOSITORY = 20;

/** Plays one history for each seed. A seed gives the same history whichever others it is played with. */
export async function simulate(seeds: readonly number[], onFailure?: (failure: Failure) => void): Promise<Outcome> {
  const failures: Failure[] = [];
  const counts = new Map<string, number>();
  const count = (event: string): void => void counts.set(event, (counts.get(event) ?? 0) + 1);
  for (let at = 0; at < seeds.length; at += HISTORIES_PER_REPOSITORY) {
    const scripts = seeds.slice(at, at + HISTORIES_PER_REPOSITORY).map(writeScript);
    const stage = await openStage(scripts);
    try {
      const played = await Promise.all(scripts.map((script) => play(script, stage, count).finally(stage.leave)));
      for (const failure of played.filter((each) => each !== undefined)) {
        failures.push(failure);
        onFailure?.(failure);
      }
    } finally {
      await stage.close();
    }
  }
  return { failures, counts };
}

export function seedsFrom(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => first + index);
}
