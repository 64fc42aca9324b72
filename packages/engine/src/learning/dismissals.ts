import type { StoredFinding } from "@demur/marker";
import type { PathMatcher } from "@demur/scope";
import { MODEL_SOURCE } from "../findings/sighting.js";

/** A finding that a writer dismissed on a merged pull request, and why they did. */
export interface ExplainedDismissal {
  finding: StoredFinding;
  by: string;
  reason: string;
  /** The thread's address. */
  url?: string;
  /** `name` is "#8" or "!8". */
  pull: { name: string; url: string };
}

/** How many dismissals no model is shown, by cause. */
export interface Unsent {
  /** No guideline has a say in a built-in check. */
  builtIn: number;
  /** Their files are skipped or private. */
  refused: number;
  /** The guidelines link to their threads. */
  cited: number;
  /** They come after the most that one run takes. */
  excess: number;
}

const MOST_DISMISSALS = 500;

/** The dismissals that a rule could still come from. The earlier in the list go first. */
export function teachable(
  dismissals: readonly ExplainedDismissal[],
  { mayShow, isCited }: { mayShow: PathMatcher; isCited: (dismissal: ExplainedDismissal) => boolean },
): { sent: ExplainedDismissal[]; unsent: Unsent } {
  const sent: ExplainedDismissal[] = [];
  const unsent = { builtIn: 0, refused: 0, cited: 0, excess: 0 };
  for (const dismissal of dismissals) {
    if (dismissal.finding.source !== MODEL_SOURCE) unsent.builtIn++;
    else if (!mayShow(dismissal.finding.path)) unsent.refused++;
    else if (isCited(dismissal)) unsent.cited++;
    else if (sent.length === MOST_DISMISSALS) unsent.excess++;
    else sent.push(dismissal);
  }
  return { sent, unsent };
}
