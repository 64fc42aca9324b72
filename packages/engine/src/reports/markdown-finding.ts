import type { Severity } from "@demur/marker";
import { linesOf } from "@demur/scope";
import type { Finding, Review } from "../result.js";
import { clip } from "../wording.js";
import { type Container, codeBlock, codeSpan, link, prose, survivesFence } from "./markdown-text.js";
import type { Venue } from "./venue.js";
import { openPhrase, placeOf, shortSha, statusPhrase } from "./wording.js";

/** Addresses on the host that shows the review. */
export interface Links {
  lines(path: string, start: number, end: number): string;
  commit(sha: string): string;
}

export const SEVERITY_SIGNS: Record<Severity, string> = { blocker: "🔴", warning: "🟡", note: "🔵" };
const PATH_WIDTH = 24;

/** A row of the table of open findings. A `terse` one is as short as still names the finding. */
export function rowOf(finding: Finding, scope: Review["scope"], links: Links | undefined, terse: boolean): string {
  const { severity, blocking, message, thread, inheritedFrom } = finding;
  const status = terse ? statusPhrase({ ...finding, reason: "" }) : openPhrase(finding, scope);
  const trail = [inheritedFrom && `from ${originOf(inheritedFrom)}`, thread?.url && link("thread", thread.url)];
  const cells = [
    terse ? severity : `${SEVERITY_SIGNS[severity]}&nbsp;${blocking ? `**${severity}**` : severity}`,
    linkedPlace(finding, links, "cell"),
    prose(message, { length: terse ? 120 : 500, place: "cell" }),
    [prose(status, { length: 300, place: "cell" }), ...(terse ? [] : trail)].filter(Boolean).join(" · "),
  ];
  return `| ${cells.join(" | ")} |`;
}

export function itemOf(finding: Finding, links: Links | undefined): string {
  const message = prose(finding.message, { length: 500 });
  const thread = finding.thread?.url ? ` · ${link("thread", finding.thread.url)}` : "";
  if (finding.status === "fixed") {
    // Its lines may be gone, so they get no link.
    const why = finding.was === "fixed" ? "" : `: ${prose(finding.reason, { length: 300 })}`;
    return `- ${codeSpan(finding.path)} ${message} · fixed${whereFixed(finding, links)}${why}${thread}`;
  }
  return `- ${linkedPlace(finding, links)} ${message} · ${prose(statusPhrase(finding), { length: 600 })}${thread}`;
}

/** Where a finding was taken over from. A pull request's number is left for the host to link. */
export function originOf(name: string): string {
  return /^[#!]\d+$/.test(name) ? name : prose(name, { length: 200, place: "cell" });
}

/** " in COMMIT, at PLACE", as far as those are known. */
export function whereFixed({ fixedIn, fixedBy }: Finding, links: Links | undefined): string {
  const commit = fixedIn && ` in ${linkedCommit(fixedIn, links)}`;
  const place = fixedBy && ` at ${linkedPlace({ path: fixedBy.path, start: fixedBy.line, end: fixedBy.line }, links)}`;
  return [commit, place].filter(Boolean).join(",");
}

export function linkedCommit(sha: string, links: Links | undefined): string {
  return link(codeSpan(shortSha(sha)), links?.commit(sha));
}

export function explanationOf(finding: Finding, links: Links | undefined, venue: Venue): string {
  const { message, harm, code, path, fingerprint } = finding;
  const cited = code.map((line) => clip(line, 200));
  // Only where there are no threads is a finding dismissed by its fingerprint.
  const handle = venue.inThread ? "" : ` <sub>${fingerprint}</sub>`;
  return [
    `${linkedPlace(finding, links)} **${prose(message, { length: 500 }) || fingerprint}**${handle}`,
    prose(harm, { length: 2000 }),
    otherPlacesOf(finding, links),
    secondReadingOf(finding),
    cited.length > 0 ? codeBlock(cited, languageOf(path)) : "",
    replacementOf(finding),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function otherPlacesOf({ also = [] }: Finding, links: Links | undefined): string {
  const items = also.map((place) => `- ${linkedPlace(place, links)} ${prose(place.message, { length: 200 })}`);
  return items.length > 0 ? `The same cause shows at:\n\n${items.join("\n")}` : "";
}

export function secondReadingOf({ secondReading }: Finding): string {
  return secondReading ? prose(secondReading, { length: 400 }) : "";
}

export function linkedPlace(
  finding: Pick<Finding, "path" | "start" | "end">,
  links: Links | undefined,
  place?: Container,
): string {
  const { path, start, end } = finding;
  const label = placeOf({ path: links && place === "cell" ? abbreviated(path) : path, start, end });
  return link(codeSpan(label, place), links?.lines(path, start, end));
}

/**
 * The suggestion, if any. One click commits a `suggestion` fence, so that form is used only where it is faithful: in a
 * comment that stands on the cited lines, at the venue `exactOn`.
 */
export function replacementOf({ suggestion, path, start, end }: Finding, exactOn?: Venue): string {
  if (suggestion === undefined) return "";
  const lines = linesOf(suggestion);
  const fence = exactOn?.suggestionFence?.(end - start + 1);
  if (fence && survivesFence(lines)) return codeBlock(lines, fence);
  if (lines.length === 0) return "Suggested: remove these lines.";
  return `Suggested replacement:\n\n${codeBlock(lines, languageOf(path))}`;
}

// Six letters at most rule out the fences that hosts act on: suggestion, mermaid, geojson and topojson.
export function languageOf(path: string): string {
  const extension = /\.([a-z]{1,6})$/.exec(path)?.[1] ?? "";
  return extension === "math" || extension === "stl" ? "" : extension;
}

/** A path cannot wrap, so a long one squeezes the other columns. The link still leads to the right file. */
function abbreviated(path: string): string {
  if (path.length <= PATH_WIDTH) return path;
  const slash = path.indexOf("/", path.length - PATH_WIDTH);
  const from = slash === -1 ? path.lastIndexOf("/") : slash;
  return from === -1 ? path : `…${path.slice(from)}`;
}
