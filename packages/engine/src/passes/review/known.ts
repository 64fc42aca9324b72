// What a review pass is told of the findings of earlier runs.
import type { StoredFinding } from "@demur/marker";
import { overlaps, type Place } from "@demur/scope";
import { pathLabel, placeLabel, visible } from "../../excerpts/notation.js";
import { takeWithin } from "../../excerpts/portions.js";
import { untrusted } from "../../excerpts/prompt-blocks.js";
import type { BlockingRule } from "../../findings/blocking.js";
import { MODEL_SOURCE } from "../../findings/sighting.js";
import { isRecheckable, type Tracked } from "../../findings/tracked.js";
import { grouped } from "../../grouped.js";
import type { Masker } from "../../secrets/masker.js";
import { shortened } from "../../wording.js";

export interface KnownFinding {
  finding: StoredFinding;
  text: string;
  rank: number;
  isDismissed: boolean;
  /** By a pass over one of its files. */
  mayBeRepeated: boolean;
  /** In `bears_on`, by a pass over any file: it is open, or a fixed blocker. */
  mayBeNamed: boolean;
}

const LONGEST_SYMBOL = 60;
const LONGEST_DISMISSAL_REASON = 300;
const DISMISSAL_RULE = `A person dismissed those marked so. Raise one of them again only if this change altered what \
the dismissal rested on.`;

const KNOWN_RULE = `Known findings, by id. Beside "findings", give "bears_on": the ids of those, in any file, that the \
edits above may fix, try to fix, move or bring back. Each is then looked at again, so leave out those that the edits have \
nothing to do with. An open one already counts: if an edit fails to fix it, name it there and report no finding for that. \
Report it again only on its own lines, with its id as same_as.`;

export function knownOf(tracked: Tracked, blocks: BlockingRule, masker: Masker): KnownFinding {
  const { finding, was, event, thread, lines } = tracked;
  const { fingerprint, severity, message, fixedBy, surroundings, also = [] } = finding;
  const isFixed = was.kind === "fixed" && event !== "put-back";
  const isDismissed = was.kind !== "fixed" && thread.kind === "resolved";
  const where = fixedBy ? ` at ${pathLabel(fixedBy.path)}:${fixedBy.line}` : "";
  const state = isFixed ? `fixed${where}; report it only if that fix fails` : isDismissed ? "dismissed" : "open";
  const within = surroundings?.symbol ? ` in ${visible(shortened(surroundings.symbol, LONGEST_SYMBOL))}` : "";
  const reason = isDismissed && thread.reason && masker.mask(thread.reason);
  const text = [
    `${fingerprint} ${placeLabel(finding)}${within} (${severity}, ${state}) ${visible(message)}`,
    ...also.map((place) => `also at ${placeLabel(place)}`),
    ...(reason ? [`the reason given: ${visible(shortened(reason, LONGEST_DISMISSAL_REASON))}`] : []),
  ].join("\n  ");
  return {
    finding,
    text,
    rank: 2 * Number(blocks(finding)) + Number(!isFixed),
    isDismissed,
    mayBeRepeated: event !== "left-change" && (!isFixed || lines === "intact"),
    mayBeNamed: finding.source === MODEL_SOURCE && isRecheckable(tracked) && (!isFixed || blocks(finding)),
  };
}

/** Those that the code `shown` may bear on or repeat. Blockers come first, and among equals those within its lines. */
export function knownBlock(
  all: readonly KnownFinding[],
  shown: readonly Place[],
  maxBytes: number,
): string | undefined {
  const byPath = grouped(shown, ({ path }) => path);
  const isHere = (finding: StoredFinding): boolean =>
    [finding, ...(finding.also ?? [])].some(({ path }) => byPath.has(path));
  const isShown = ({ finding }: KnownFinding): boolean =>
    byPath.get(finding.path)?.some((place) => overlaps(place, finding)) === true;
  const known = all
    .filter(({ finding, mayBeNamed, mayBeRepeated }) => mayBeNamed || (mayBeRepeated && isHere(finding)))
    .sort((a, b) => b.rank - a.rank || Number(isShown(b)) - Number(isShown(a)));
  const kept = takeWithin(known, maxBytes, ({ text }) => Buffer.byteLength(text) + 1);
  if (kept.length === 0) return undefined;
  const rule = kept.some(({ isDismissed }) => isDismissed) ? ` ${DISMISSAL_RULE}` : "";
  return `${KNOWN_RULE}${rule}\n${untrusted("known", kept.map(({ text }) => text).join("\n"))}`;
}
