import type { ClosedIssue } from "@demur/engine";
import { asForgeFailure, type IssueTracker, type Pull, type Remote } from "./forge.js";

/** Anything that may name an issue, of this repository or another. */
export const REFERENCE = String.raw`(?:<?https?://[^\s,<>()]{1,300}>?|[\w./-]{0,300}#\d+\b|G[HL]-\d+\b)`;

/** The usual phrase that closes one issue. */
export const CLOSING: RegExp = new RegExp(
  String.raw`\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+${REFERENCE}`,
  "gi",
);

const MAX_ISSUES = 5;
/** A template's hints and quoted code close nothing. */
const INERT = /<!--[\s\S]*?(?:-->|$)|```[\s\S]*?(?:```|$)|`[^`\n]*`/g;
/** A reference that is written as a link. Its address says which issue is meant. */
const LINKED = new RegExp(String.raw`\[${REFERENCE}]\((https?://[^\s()]{1,300})\)`, "gi");

/** The first few issues of this repository that the description closes. */
export async function closedIssues(
  tracker: IssueTracker,
  { description, subject }: Pick<Pull, "description" | "subject">,
  { url }: Pick<Remote, "url">,
): Promise<ClosedIssue[]> {
  const phrases = description.replace(INERT, "\n").replace(LINKED, "$1").match(tracker.closing) ?? [];
  const references = phrases.flatMap((phrase) => phrase.toLowerCase().match(new RegExp(REFERENCE, "gi")) ?? []);
  const [repository, pages] = [subject.repository.toLowerCase(), url.toLowerCase().replace(/\.git$/, "")];
  const ours = new Set(["", repository, repository.split("/").at(-1), pages]);
  const numbers = references.flatMap((reference) => {
    const [, place = "", number] =
      /^<?(https?:.*?)(?:\/-)?\/(?:issues|work_items)\/(\d{1,9})\b/.exec(reference) ??
      /^([\w./-]*)(?:#|^g[hl]-)(\d{1,9})$/.exec(reference) ??
      [];
    return number && ours.has(place) ? [Number(number)] : [];
  });

  const issues: ClosedIssue[] = [];
  for (const number of [...new Set(numbers)].slice(0, MAX_ISSUES)) {
    try {
      const issue = await tracker.read(number);
      if (issue) issues.push({ kind: "read", number, ...issue });
    } catch (error) {
      const { message, isDenial } = asForgeFailure(error);
      // Any other advice is to run again, which would read no code and so no issue.
      issues.push({ kind: "unreadable", reason: message.split("\n", isDenial ? undefined : 1).join(" ") });
    }
  }
  return issues;
}
