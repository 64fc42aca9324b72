import type { Resolution } from "./answer.js";
import type { SourceFile } from "./source-file.js";

/** One name's share of the single reading of the tree that serves all names. */
export interface Search {
  /** Files that hold this word may be of interest. */
  word: string;
  /** Files that are of interest whatever they hold. */
  paths?: readonly string[];
  /** Called once for each such file. `standing` comes from `pathRanker`, and never rises from one call to the next. */
  visit(file: SourceFile, standing: number): void;
  finish(): Resolution;
}

/** Keeps the few best of any number of candidates, so that files can be let go. Of equals, the earlier wins. */
export class Shortlist<Candidate extends { score: number }> {
  readonly best: Candidate[] = [];
  /** How many were offered, kept or not. */
  offered = 0;

  constructor(readonly size: number) {}

  /** Whether a candidate with this score would be kept. */
  admits(score: number): boolean {
    return score > (this.best[this.size - 1]?.score ?? Number.NEGATIVE_INFINITY);
  }

  offer(candidate: Candidate): void {
    this.offered++;
    if (!this.admits(candidate.score)) return;
    this.best.splice(this.best.findLastIndex(({ score }) => score >= candidate.score) + 1, 0, candidate);
    this.best.length = Math.min(this.best.length, this.size);
  }
}
