import type { Finding } from "../result.js";
import { fitSections } from "./fit-sections.js";
import { type Links, languageOf, linkedPlace, replacementOf, SEVERITY_SIGNS } from "./markdown-finding.js";
import { codeBlock, prose } from "./markdown-text.js";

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
