import type { Repository } from "@demur/engine";

/** One second push, and how it is labelled. No model is shown any of these fields. */
export interface FixTrial {
  /** Tells the pull requests apart. */
  pull: string;
  kind: "real" | "fake" | "unrelated";
  /** The name of the finding that the push is meant to fix. An unrelated push has none. */
  target?: string;
  why: string;
  fromHistory: boolean;
  stage(): Promise<TrialStage>;
}

export interface GivenFinding {
  name: string;
  path: string;
  start: number;
  end: number;
  /** The whole of the first cited line. */
  quote: string;
  severity: "blocker" | "warning";
  message: string;
  harm: string;
}

/** A trial's three commits, and all that the engine is told about them. */
export interface TrialStage {
  repository: Repository;
  base: string;
  first: string;
  second: string;
  title: string;
  description: string;
  /** Fixed, so that a request is the same on every run. */
  today: Date;
  findings: GivenFinding[];
  /** The paths that the second push adds, edits or deletes. */
  touched: string[];
  close(): Promise<void>;
}
