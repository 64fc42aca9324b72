import type { StoredFinding } from "@demur/marker";
import type { Settings } from "../settings/schema.js";
import { pathLabel, visible } from "./code.js";
import { CODE_FORMAT, UNTRUSTED_RULE, untrusted } from "./frame.js";

export type Lens = keyof Settings["lenses"];

export const REVIEW_INSTRUCTIONS = `You are a senior engineer reviewing a change before it merges. Report the defects \
that this change introduces, including by what it removes. Report nothing that was already there, no praise, no \
summary, no wishes for tests or documentation, and no matters of taste. Most changes are sound: an empty list is a \
good answer.

For each candidate, find the input or sequence of events that triggers it, and trace it through the code. If you \
cannot name a trigger and a harm, leave it out. Code that you were not shown exists and compiles: do not assume that \
it lacks a check, a lock or a definition.

Severity:
- blocker: you would stop the merge. The code shown establishes that realistic use gives wrong results, loses data or \
money, crashes, or opens a security hole.
- warning: a real defect that is rare or mild, or a serious one that rests on something you could not see.
- note: small, and worth a sentence.

Each finding is one defect, reported once:
- path, start_line, end_line: the few lines that have to change to fix it. It stays open until exactly those lines \
change, so if the fix is an insertion, or the defect is removed code, cite the lines on both sides of the gap.
- quote: the text of start_line, exactly, without its number or sign.
- message: the defect in one short sentence, without line numbers.
- harm: the trigger, and what then goes wrong.
- suggestion: code that replaces exactly the cited lines and fixes it completely, else null.
- same_as: the id of a known finding if this is that same defect, else null.

${CODE_FORMAT}

${UNTRUSTED_RULE}

Reply with one JSON object: {"findings": [...]}.`;

const LENSES: Record<Lens, string> = {
  correctness: "logic, boundaries, error paths, concurrency, resources, units, and contracts with callers and callees",
  security: "injection, missing authorization, exposed secrets, unsafe handling of untrusted input, weak cryptography",
  performance: "work or memory that grows badly at realistic sizes, queries in loops, blocking on a hot path",
  style: "misleading names, dead code, departures from the conventions around it (never more than a note)",
};

export function lensesBlock(lenses: readonly Lens[]): string {
  return `Look only for:\n${lenses.map((lens) => `- ${lens}: ${LENSES[lens]}`).join("\n")}`;
}

export const CROSS_EXAMINE_TASK = `Other reviewers have read each part of this change alone. Look only for defects \
that lie between its parts: a caller and a callee that disagree, a rename or a format changed in one place and not in \
another, an invariant that one file relies on and another breaks.`;

export const DELTA_REMARK = "Earlier pushes to this change were already reviewed. Below is what is new since.";

export function changeBlock(sections: readonly { text: string }[]): string {
  return `The change:\n${untrusted("change", sections.map(({ text }) => text).join("\n\n"))}`;
}

export function definitionsBlock(lines: readonly string[]): string {
  return `The definitions that the change touches, by file:\n${untrusted("definitions", lines.join("\n"))}`;
}

export function knownLine({ fingerprint, path, start, end, severity, state, message }: StoredFinding): string {
  return `${fingerprint} ${pathLabel(path)}:${start}-${end} (${severity}, ${state}) ${visible(message)}`;
}

export function knownBlock(lines: readonly string[]): string | undefined {
  if (lines.length === 0) return undefined;
  return `Known findings, by id. If you see one of these defects, report it with same_as:\n${untrusted("known", lines.join("\n"))}`;
}
