import type { Outcome, RulingPass } from "../calls/pass.js";
import type { Masker } from "../secrets/masker.js";
import { shortened } from "../wording.js";

const LONGEST_REASON = 300;

export type RulingOutcome<Item> = Outcome<Item> & { pass: RulingPass<Item> };

/** A model's reason, fit to be shown. */
export function saidIn({ reason }: { reason: string }, masker: Masker): string {
  return shortened(masker.mask(reason), LONGEST_REASON);
}
