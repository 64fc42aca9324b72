import type { MergeBase } from "../objects/history.js";
import { type CommitGraph, reachable } from "./probe.js";

/** The commits of `wanted` that `known` lacks, or undefined if the server cannot tell. */
type Probe = (wanted: string, known: string) => Promise<CommitGraph | undefined>;

/** Merge bases from what the server knows. What is downloaded follows one side's own commits, never the other's. */
export class ServerHistory {
  /** Ancestors that earlier answers have shown. */
  private readonly ancestors: CommitGraph = new Map();

  constructor(private readonly probe: Probe) {}

  isKnownAncestor(older: string, newer: string): boolean {
    return older === newer || [...reachable(this.ancestors, newer).values()].some((ids) => ids.includes(older));
  }

  /** `branch` is the side whose own commits are downloaded. */
  async mergeBase(branch: string, trunk: string): Promise<MergeBase | undefined> {
    const own = await this.probe(branch, trunk);
    if (!own) return undefined;
    if (own.size === 0) return { id: branch, certain: true };
    for (const [id, parents] of own) this.ancestors.set(id, parents);
    const forks = [...new Set([...own.values()].flat().filter((id) => !own.has(id)))];
    const [nearest] = forks;
    if (nearest === undefined || forks.length === 1) return { id: nearest, certain: true };

    // The trunk was merged in, so the branch meets it in several places. The merge base is one that lies behind no other.
    const beyond = await this.probe(branch, nearest);
    if (!beyond?.size) return undefined;
    const behindNearest = forks.filter((id) => id !== nearest && !beyond.has(id));
    const behindOthers = new Set([...beyond].flatMap(([id, parents]) => (own.has(id) ? [] : parents)));
    this.ancestors.set(nearest, behindNearest);
    return { id: forks.find((id) => !behindNearest.includes(id) && !behindOthers.has(id)), certain: true };
  }
}
