import type { PastCommit } from "@demur/engine";
import type { Environment } from "../../environment.js";
import { type Checkout, openCheckout } from "../local/checkout.js";
import { commitNamed, parseRange } from "../local/target.js";

export interface LoggedCommit {
  id: string;
  parents: string[];
  /** When it was committed, in seconds since 1970. */
  time: number;
  message: string;
}

export interface LogOptions {
  env: Environment;
  signal?: AbortSignal;
  /** As for `git log`, a lone revision means all that leads up to it. By default, HEAD. */
  range?: string;
}

/** Hands `search` the commits of the range that `flags` select, newest first, and never a parent before its child. */
export async function withLog<Found>(
  directory: string,
  { env, signal, range = "HEAD" }: LogOptions,
  flags: readonly string[],
  search: (log: LoggedCommit[], checkout: Checkout) => Promise<Found>,
): Promise<Found> {
  const checkout = await openCheckout(directory, env, signal);
  try {
    const { from = "HEAD", to } = parseRange(range);
    const start = await commitNamed(checkout, from);
    const revisions = range.includes("..") ? [await commitNamed(checkout, to), `^${start}`] : [start];
    const args = ["log", "-z", "--date-order", "--format=%ct %H %P%n%B", ...flags, ...revisions, "--"];
    return await search(commitsIn(await checkout.scratch.git.text(args)), checkout);
  } finally {
    await checkout.scratch.remove();
  }
}

function commitsIn(log: string): LoggedCommit[] {
  return log
    .split("\0")
    .filter(Boolean)
    .map((entry) => {
      const headerEnd = entry.indexOf("\n");
      const [time, id = "", ...parents] = entry.slice(0, headerEnd).trimEnd().split(" ");
      return { id, parents, time: Number(time), message: entry.slice(headerEnd + 1) };
    });
}

export function pastCommit({ id, parents, time, message }: LoggedCommit): PastCommit {
  return {
    id,
    parent: parents[0] ?? id,
    subject: message.split("\n", 1)[0]?.trim() ?? "",
    date: new Date(time * 1000),
  };
}
