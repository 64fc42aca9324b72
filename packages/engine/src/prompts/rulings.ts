import type { StoredFinding } from "@demur/marker";
import { pathLabel, visible } from "./code.js";
import { CODE_FORMAT, UNTRUSTED_RULE, untrusted } from "./frame.js";

export const RECHECK_INSTRUCTIONS = `An earlier review found the defects listed below, and the lines that they cited \
have since been edited. For each, decide from the code as it is now whether the defect remains. Take its trigger and \
trace it through the new code.

- fixed: the harm can no longer happen, because the code now handles it or is gone.
- present: it still can. Renaming, moving, commenting, logging or handling only some cases is no fix. Give start_line \
and end_line: the few lines of the same file that now have to change.
- unsure: the code shown does not settle it.

Judge only the listed defect, not others that you notice. Give the reason in one short sentence for the author.

${CODE_FORMAT}

${UNTRUSTED_RULE}

Reply with one JSON object, {"results": [...]}, with one result for each id.`;

export const VERIFY_INSTRUCTIONS = `Another reviewer wants to block a merge for the defects listed below. Try to \
refute each one: take its trigger and trace it through the code.

- refuted: the code shown proves it wrong. The trigger cannot occur, something already prevents the harm, the code \
was misread, or the change neither introduced nor exposed it. Name the code that proves it.
- confirmed: the trace leads to the harm.
- unsure: it depends on code that you were not shown. The other reviewer may have seen that code, so missing \
evidence refutes nothing.

A refuted defect is merged without anyone looking again. Give the reason in one short sentence.

${CODE_FORMAT}

${UNTRUSTED_RULE}

Reply with one JSON object, {"results": [...]}, with one result for each id.`;

export function claimOf({ fingerprint, path, start, end, message, harm }: StoredFinding): string {
  const claim = `id ${fingerprint} at ${pathLabel(path)}:${start}-${end}\n  defect: ${visible(message)}`;
  return harm ? `${claim}\n  harm: ${visible(harm)}` : claim;
}

export function claimsBlock(claims: readonly string[]): string {
  return `The defects:\n${untrusted("findings", claims.join("\n"))}`;
}

export function codeBlock(texts: readonly string[]): string {
  return `The code:\n${untrusted("code", texts.join("\n\n"))}`;
}
