import type { Models, Review, ReviewRequest } from "@demur/engine";
import type { DAMAGE } from "../../packages/engine/tests/kit/index.js";
import type { Push, Storyline } from "./script.js";

/** Where a history is played: a repository, a pull request's page, and demur running against both. */
export interface SimulatedHost {
  /** Moves the branch and its base to these commits. `textsOf(commit.tree)` gives a commit's files. */
  push(push: Push): Promise<void>;
  /** One run, published. A second may be started, and finished, from inside a model call of the first. */
  run(models: Models, recheck?: ReviewRequest["recheck"]): Promise<Published>;
  /** demur's threads, oldest first. */
  threads(): Promise<SimulatedThread[]>;
  /** Spoils the newest review's marker, or every review's. */
  damage(how: keyof typeof DAMAGE, which: "newest" | "all"): Promise<StateLoss>;
  close(): Promise<void>;
}

/** "traceless" leaves an older state, or none, with no sign that there was a newer. */
export type StateLoss = "none" | "visible" | "traceless";

export interface Published {
  review: Review;
  /** What the marker had room for. */
  stored: "everything" | "pruned" | "overflowed";
}

export interface SimulatedThread {
  id: number | string;
  /** Of the finding in its tag. */
  fingerprint: string;
  message: string;
  /** By a person. demur's own resolving does not count. */
  resolved: boolean;
  setResolved(resolved: boolean): Promise<void>;
  delete(): Promise<void>;
}

export type OpenHost = (script: Storyline) => Promise<SimulatedHost>;
