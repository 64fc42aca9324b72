import type { Severity } from "@demur/marker";
import { linesOf } from "@demur/scope";
import type { Finding } from "../result.js";
import { fitSections } from "./fit-sections.js";
import { codeBlock, codeSpan, link, type Place, prose, survivesFence } from "./markdown-text.js";
import { placeOf } from "./wording.js";

/** Addresses on the host that shows the review. */
export interface Links {
  lines(path: string, start: number, end: number): string;
  commit(sha: string): string;
}

export const SEVERITY_SIGNS: Record<Severity, string> = { blocker: "🔴", warning: "🟡", note: "🔵" };

/** An inline comment, without its tag. `exact` says that it is anchored on the finding's own lines and no others. */
export function renderComment(finding: Finding, options: { exact: boolean; links?: Links; maxBytes: number }): string {
  const { exact, links, maxBytes } = options;
  const { severity, blocking, message, harm, code } = finding;
  // The title outranks the rest, so it alone is shortened to fit. Escaping can make a character twelve bytes.
  const titleOf = (length: number): string =>
    `${SEVERITY_SIGNS[severity]} **${severity}** · ${prose(message, { length })}`;
  const title = Buffer.byteLength(titleOf(1000)) <= maxBytes ? titleOf(1000) : titleOf(Math.max(1, maxBytes >> 4));
  const blocks: [text: string, worth: number][] = [
    [title, 6],
    [prose(harm, { length: 2000 }), 4],
    [exact ? "" : `This is about ${linkedPlace(finding, links)}.`, 5],
    [exact || code.length === 0 ? "" : codeBlock(code, languageOf(finding.path)), 1],
    [replacementOf(finding, exact), 2],
    [blocking ? "<sub>This blocks the merge. Change the cited lines, or resolve this thread and re-run.</sub>" : "", 3],
  ];
  const parts = blocks.filter(([text]) => text).map(([text, worth]) => ({ text, worth, noun: "detail" }));
  return fitSections([{ separator: "\n\n", parts }], maxBytes).text;
}

export function linkedPlace(finding: Finding, links: Links | undefined, place?: Place): string {
  return link(codeSpan(placeOf(finding), place), links?.lines(finding.path, finding.start, finding.end));
}

/** The suggestion, if any. One click commits a `suggestion` fence, so that form is used only where it is faithful. */
export function replacementOf({ suggestion, path }: Finding, exact: boolean): string {
  if (suggestion === undefined) return "";
  const lines = linesOf(suggestion);
  if (exact && survivesFence(lines)) return codeBlock(lines, "suggestion");
  if (lines.length === 0) return "Suggested: remove these lines.";
  return `Suggested replacement:\n\n${codeBlock(lines, languageOf(path))}`;
}

// Six letters at most rule out the fences that GitHub acts on: suggestion, mermaid, geojson and topojson.
export function languageOf(path: string): string {
  const extension = /\.([a-z]{1,6})$/.exec(path)?.[1] ?? "";
  return extension === "math" || extension === "stl" ? "" : extension;
}
