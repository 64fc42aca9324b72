import type { Marker, Summary } from "@demur/marker";
import type { PathMatcher } from "@demur/scope";
import { owedMatcher, type ScopedChange } from "../../change/scoped-change.js";

const MAX_PARTS = 5;

/** What a run may add to the summary: up to `room` parts, each about a cluster that holds one of these files. */
export interface SummaryGap {
  /** What it adds to. */
  begun?: Summary;
  room: number;
  includes: PathMatcher;
}

/** A full review starts the summary afresh. Any other only describes the files that the full one never got to. */
export function summaryGap({ scope }: Pick<ScopedChange, "scope">, marker: Marker | undefined): SummaryGap {
  const begun = scope.kind === "delta" ? marker?.summary : undefined;
  if (scope.kind === "full" || begun?.parts.length === 0) return { room: MAX_PARTS, includes: () => true };
  if (!marker || !begun?.partial) return { begun, room: 0, includes: () => false };
  return { begun, room: MAX_PARTS - begun.parts.length, includes: owedMatcher(marker) };
}
