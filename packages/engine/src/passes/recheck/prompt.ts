import { claimOf, pathLabel } from "../../excerpts/notation.js";
import { CODE_FORMAT, paragraphs, sectionsBlock, UNTRUSTED_RULE, untrusted } from "../../excerpts/prompt-blocks.js";
import type { Tracked } from "../../findings/tracked.js";

export const RECHECK_INSTRUCTIONS = `An earlier review found the defects listed below, and code has been edited since. \
For each, decide from the code as it is now whether the defect remains. Take its trigger and trace it through the new \
code, step by step, to the harm.

- fixed: the harm can no longer happen, because the code now handles it or is gone. The cited lines need not have \
changed: an edit anywhere, such as a guard, a caller, a callee, an import or a migration, is a fix if it stops the \
trigger on every path that the defect describes.
- present: it still can. None of these is a fix: renaming the code or moving it elsewhere; a comment, a log line or a \
test; a check that comes too late, tests something else, covers only some of the trigger, or whose result is ignored; \
code that nothing calls. If the code was moved, follow it.
- unsure: the code shown does not settle it.

Judge only the listed defect, not others that you notice.
- reason: one short sentence for the author, on what now stops the harm or why it can still happen.
- path, start_line, end_line: if it is present, the few lines that now have to change. Otherwise null.
- fixed_by: if it is fixed, the file and the exact text of the one added or removed line of code that does most to fix \
it, without its number or sign. For a function that moved, its first line. "fixed" counts only with this quote.

${CODE_FORMAT} Added and removed mean since the defect was found.

${UNTRUSTED_RULE}

Reply with one JSON object, {"results": [...]}, with one result for each id.`;

const INEXACT_REMARK = `The commit at which these were found is gone, so lines that are shown as added may be older \
than that. As the fix, quote an added line other than the cited ones.`;

export function recheckQuestion(
  subjects: readonly Tracked[],
  sections: readonly { text: string }[],
  isInexact: boolean,
): string {
  const claims = subjects.map((subject) => `${claimOf(subject.finding)}\n  ${historyOf(subject)}`);
  return paragraphs(
    `The code:\n${sectionsBlock("code", sections)}`,
    `The defects:\n${untrusted("findings", claims.join("\n"))}`,
    isInexact && INEXACT_REMARK,
  );
}

function historyOf({ lines, was, event }: Tracked): string {
  const cited = lines === "intact" ? "The cited lines read as they did." : "The cited lines were edited or removed.";
  if (was.kind !== "fixed") return cited;
  if (event === "fix-undone") return `${cited} The code that once fixed it has been edited, moved or removed.`;
  const where = was.by ? ` at ${pathLabel(was.by.path)}:${was.by.line}` : "";
  return `${cited} It was fixed${where}. It is present only if a later edit has brought it back.`;
}
