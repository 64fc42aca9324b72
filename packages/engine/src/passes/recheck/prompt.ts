import { claimOf } from "../../excerpts/notation.js";
import type { Tracked } from "../../findings/track.js";
import { CODE_FORMAT, paragraphs, UNTRUSTED_RULE, untrusted } from "../prompt-blocks.js";

export const RECHECK_INSTRUCTIONS = `An earlier review found the defects listed below. Code has been edited since, in \
the lines that they cited or near them. For each, decide from the code as it is now whether the defect remains. Take its \
trigger and trace it through the new code, step by step, to the harm.

- fixed: the harm can no longer happen, because the code now handles it or is gone. The cited lines need not have \
changed: a guard before them, a check in their callers or a change in what they call is a fix if it stops the trigger on \
every path that the defect describes.
- present: it still can. None of these is a fix: renaming or moving the code; a comment, a log line or a test; a check \
that comes too late, tests something else, covers only some of the trigger, or whose result is ignored; a helper that \
nothing calls. If the code was moved, follow it.
- unsure: the code shown does not settle it.

Judge only the listed defect, not others that you notice.
- reason: one short sentence for the author, on what now stops the harm or why it can still happen.
- path, start_line, end_line: if it is present, the few lines that now have to change. Otherwise null.
- fixed_by: if it is fixed, the file and the exact text of the one added or removed line of code that does most to fix \
it, without its number or sign. Otherwise null. Where the cited lines are unchanged, "fixed" counts only with this quote.

${CODE_FORMAT} Added and removed mean since the defect was found.

${UNTRUSTED_RULE}

Reply with one JSON object, {"results": [...]}, with one result for each id.`;

export function recheckQuestion(subjects: readonly Tracked[], sections: readonly { text: string }[]): string {
  const claims = subjects.map(({ finding, recheck }) => {
    const undone = finding.state === "fixed" ? " The code that once fixed it has been edited or removed." : "";
    return `${claimOf(finding)}\n  The cited lines ${recheck === "lines" ? "were edited" : "are unchanged"}.${undone}`;
  });
  return paragraphs(
    `The code:\n${untrusted("code", sections.map(({ text }) => text).join("\n\n"))}`,
    `The defects:\n${untrusted("findings", claims.join("\n"))}`,
  );
}
