import type { StoredFinding } from "@demur/marker";
import { claimOf, visible } from "../../excerpts/notation.js";
import { CODE_FORMAT, paragraphs, sectionsBlock, UNTRUSTED_RULE, untrusted } from "../../excerpts/prompt-blocks.js";
import { SEVERITIES } from "../review/prompt.js";

export const VERIFY_INSTRUCTIONS = `Reviewers who read a whole change reported the defects below. You see only \
excerpts. Trace each trigger through them, before the change and after.

- confirmed: the excerpts show the cause, and nothing in them stands between it and the harm. A warning also needs the \
fact that its reviewer could not check, unless that is how the language or a well-known library behaves.
- refuted: a line that you can see proves it wrong: the trigger cannot occur, something prevents the harm, or the old \
code did the same. Name that line. Code that you do not see refutes nothing, and neither does the description: a \
refuted defect is merged without anyone looking again.
- unsure: neither. A blocker then stands, so more code is worth having only for a warning.

Give the reason in at most 20 words, for the author. With "confirmed", give the severity that it deserves:
${SEVERITIES}

same_as: if one mistake causes several of these, so that one correction, repeated at most, ends them all, give the \
others the id of the one nearest the cause. Otherwise null.

${CODE_FORMAT}

${UNTRUSTED_RULE}

Reply with one JSON object, {"results": [...]}, with one result for each id.`;

export function verifyQuestion(
  findings: readonly StoredFinding[],
  sections: readonly { text: string }[],
  unanswered: readonly string[],
): string {
  const claims = findings.map((finding) => `${claimOf(finding)}\n  reported as: ${finding.severity}`);
  return paragraphs(
    `The excerpts:\n${sectionsBlock("code", sections)}`,
    `The defects:\n${untrusted("findings", claims.join("\n"))}`,
    unanswered.length > 0 &&
      `These names were looked up, and brought nothing:\n${untrusted("names", [...new Set(unanswered)].map(visible).join("\n"))}`,
  );
}
