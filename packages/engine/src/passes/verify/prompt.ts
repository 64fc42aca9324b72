import type { StoredFinding } from "@demur/marker";
import { claimOf } from "../../excerpts/notation.js";
import { CODE_FORMAT, UNTRUSTED_RULE, untrusted } from "../../excerpts/prompt-blocks.js";
import { SEVERITIES } from "../review/prompt.js";

export const VERIFY_INSTRUCTIONS = `Another reviewer read the change below and reported the defects listed after it. \
Each blocks the merge, or would if something that the reviewer could not settle is so. You have the code that they had. \
Settle each one: take its trigger and trace it through the code, before the change and after.

- confirmed: the trace leads to the harm. It may rest on how the language, a well-known library or the system behaves, \
and on what the names, comments and callers shown make plain. The trigger need not be common, only real.
- refuted: the code proves it wrong. The trigger cannot occur, something already prevents the harm, the code was \
misread, or the old code did the same. Name the code that proves it. Missing evidence refutes nothing, and neither does \
the description: a refuted defect is merged without anyone looking again.
- unsure: it still turns on something that you cannot see.

Give the reason in one short sentence for the author. With "confirmed", give the severity that the defect deserves, \
whatever it was reported as; otherwise null.
${SEVERITIES}

${CODE_FORMAT}

${UNTRUSTED_RULE}

Reply with one JSON object, {"results": [...]}, with one result for each id.`;

export function claimsBlock(findings: readonly StoredFinding[]): string {
  const claims = findings.map((finding) => `${claimOf(finding)}\n  reported as: ${finding.severity}`);
  return `The defects:\n${untrusted("findings", claims.join("\n"))}`;
}
