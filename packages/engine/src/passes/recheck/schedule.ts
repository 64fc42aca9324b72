// Which rechecks are made before the reviews have answered, and what counts when a finding has had two.
import type { PassRunner } from "../../calls/runner.js";
import { totalBytes } from "../../excerpts/portions.js";
import type { Ruling } from "../../findings/standing.js";
import { type Tracked, withLeads } from "../../findings/tracked.js";
import type { PromptSources } from "../prompt-sources.js";
import { asLead } from "../review/naming.js";
import type { ReviewPass } from "../review/pass.js";
import { OTHER_EDITS_BYTES } from "./exhibits.js";

interface EarlyRechecks {
  subjects: Tracked[];
  /** They are shown all that the reviews read, so nothing that a review names calls for another. */
  seeAll: boolean;
}

/**
 * A recheck has to see whatever a review names, so it waits for the reviews unless it can be shown all that they read.
 * It goes first all the same if they might spend its money: owed files can be waived, and a fixed blocker cannot.
 */
export function earlyRechecks(
  tracked: readonly Tracked[],
  reviews: readonly ReviewPass[],
  runner: PassRunner,
  { allowance, settings }: PromptSources,
): EarlyRechecks {
  const due = tracked.filter((each) => each.due);
  const shown = reviews.flatMap((each) => each.shown);
  const seeAll = totalBytes([...new Set(shown)]) <= Math.min(OTHER_EDITS_BYTES, allowance.recheck / 2);
  if (!seeAll) return { seeAll, subjects: due.length > 0 && runner.mayExhaust(reviews) ? due : [] };
  const everything = shown.map(asLead);
  return { seeAll, subjects: due.map((each) => withLeads(each, everything, settings.gate.nearby_fixes)) };
}

/** A later recheck outranks an earlier one. But a fix that was seen stands if no money was left to look again. */
export function finalRulings(
  early: readonly [string, Ruling][],
  late: readonly [string, Ruling][],
  unpaid: ReadonlySet<string>,
): Map<string, Ruling> {
  return new Map([...early, ...late, ...early.filter(([id, { status }]) => status === "fixed" && unpaid.has(id))]);
}
