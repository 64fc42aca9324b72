// What `recheck` and `verify` share: each is asked about some findings, and answers for each by its id.
import type { Answered } from "../calls/reply-shape.js";
import type { Masker } from "../secrets/masker.js";
import { shortened } from "../wording.js";

const LONGEST_REASON = 300;

/** What the last round says of a finding, with its reasons fit to be shown. */
export function resultsOn<Result extends { id: string; reason: string }>(
  fingerprint: string,
  answers: readonly Answered<Result>[],
  masker: Masker,
): Result[] {
  const results = answers.at(-1)?.items.filter(({ id }) => id === fingerprint) ?? [];
  return results.map((result) => ({ ...result, reason: shortened(masker.mask(result.reason), LONGEST_REASON) }));
}
