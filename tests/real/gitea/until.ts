import { setTimeout } from "node:timers/promises";

const PATIENCE_MS = 60_000;

/** Gitea digests pushes in a queue, so what follows from one has to be waited for. */
export async function until<Value>(what: string, read: () => Promise<Value | false | undefined>): Promise<Value> {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await setTimeout(40)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Timed out waiting until ${what}.`);
}
