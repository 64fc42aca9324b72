import type { BlockingRule } from "./blocking.js";
import { MODEL_SOURCE, type Sighting } from "./sighting.js";
import { type Tracked, wasDismissed } from "./track.js";

export function isDismissed({ dismissedBy, finding }: Tracked): boolean {
  return dismissedBy !== undefined && finding.state !== "fixed";
}

/** Whether a report has to be a finding of its own, so that a dismissal, or one that could not be read, spares it. */
export function escapesDismissal(earlier: Tracked, sighting: Sighting, blocks: BlockingRule): boolean {
  const { finding, mayBeDismissed } = earlier;
  const isInDoubt = mayBeDismissed === true && finding.state !== "fixed";
  if (isDismissed(earlier) || (isInDoubt && wasDismissed(finding))) return !dismissalCovers(earlier, sighting, blocks);
  return isInDoubt && blocks(sighting) && !blocks(finding);
}

/** A dismissal covers the code and the severity that the person saw. Whatever else is reported is a new finding. */
function dismissalCovers(earlier: Tracked, sighting: Sighting, blocks: BlockingRule): boolean {
  const { finding, lines, justDismissed, dismissed } = earlier;
  const { accepted } = finding;
  if (blocks(sighting) && !(accepted?.blocked ?? blocks(finding))) return false;

  if (sighting.source !== MODEL_SOURCE) {
    // The same credential is the same risk, whatever else is on its line.
    return lines === "unchanged" || finding.hashes.includes(sighting.identity ?? sighting.hashes[0] ?? "");
  }
  if (lines === "edited") {
    // People resolve a thread after trying a fix. What replaced the lines can be a whole file, and they saw one definition.
    const isSeen = [finding.surroundings?.symbol, dismissed?.within].includes(sighting.symbol);
    return justDismissed === true && isSeen && sighting.path === finding.path;
  }
  const isReworded = sighting.sameAs === finding.fingerprint;
  return !isReworded || dismissed?.definitionSeen === dismissed?.definition;
}
