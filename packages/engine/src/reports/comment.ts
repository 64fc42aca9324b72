import type { Finding } from "../result.js";
import { fitSections, part, type ReportPart } from "./fit-sections.js";
import {
  type Links,
  languageOf,
  linkedPlace,
  originOf,
  otherPlacesOf,
  replacementOf,
  SEVERITY_SIGNS,
  secondReadingOf,
  whereFixed,
} from "./markdown-finding.js";
import { codeBlock, prose } from "./markdown-text.js";
import { ON_ANY_HOST, type Venue, venueFor } from "./venue.js";

/** An inline comment, without its tag. `exact` says that it is anchored on the finding's own lines and no others. */
export function renderComment(
  finding: Finding,
  options: { exact: boolean; links?: Links; maxBytes: number; venue?: Venue; fork?: boolean },
): string {
  const { exact, links, maxBytes } = options;
  const venue = venueFor(options.venue ?? ON_ANY_HOST, options.fork);
  const { severity, blocking, message, harm, code, inheritedFrom } = finding;
  // The title outranks the rest, so it alone is shortened to fit. Escaping can make a character twelve bytes.
  const titleOf = (length: number): string =>
    `${SEVERITY_SIGNS[severity]} **${severity}** · ${prose(message, { length })}`;
  const title = Buffer.byteLength(titleOf(1000)) <= maxBytes ? titleOf(1000) : titleOf(Math.max(1, maxBytes >> 4));
  const parts: ReportPart[] =
    finding.status === "fixed" || finding.status === "withdrawn"
      ? closedParts(finding, links)
      : [
          part(title, 6),
          part(prose(harm, { length: 2000 }), 4),
          part(otherPlacesOf(finding, links), 5),
          part(secondReadingOf(finding), 2),
          part(exact ? "" : `This is about ${linkedPlace(finding, links)}.`, 5),
          part(inheritedFrom ? `Taken over from ${originOf(inheritedFrom)}, where it was open.` : "", 1),
          part(exact || code.length === 0 ? "" : codeBlock(code, languageOf(finding.path)), 1),
          part(replacementOf(finding, exact ? venue : undefined), 2),
          part(blocking ? `<sub>This blocks the merge. ${venue.inThread ?? ""}</sub>` : "", 3),
        ];
  return fitSections([{ separator: "\n\n", parts }], maxBytes).text;
}

/** What was wrong stays in view, so that the replies beneath it still make sense. */
function closedParts(finding: Finding, links: Links | undefined): ReportPart[] {
  const { status, reason, severity, message, harm } = finding;
  const title =
    status === "fixed"
      ? `✅ **Fixed${whereFixed(finding, links)}**`
      : `**Withdrawn:** ${prose(reason, { length: 300 })}.`;
  return [
    part(title, 3),
    part(`It was a ${severity}: ${prose(message, { length: 1000 })}`, 2),
    part(harm && `<sub>${prose(harm, { length: 2000 })}</sub>`, 1),
  ];
}
