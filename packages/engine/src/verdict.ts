import type { Marker, Severity } from "@demur/marker";
import { type Finding, isOpen, type Verdict } from "./result.js";
import type { Settings } from "./settings/schema.js";

export function verdictOf(findings: readonly Pick<Finding, "status" | "blocking">[], owesReview: boolean): Verdict {
  if (findings.some((finding) => isOpen(finding) && finding.blocking)) return "request_changes";
  return owesReview ? "incomplete" : "approve";
}

/** The verdict that `marker` stands for, where `blocking` are the severities that block. */
export function verdictOfMarker({ findings, owed }: Marker, blocking: readonly Severity[]): Verdict {
  const open = findings.filter(({ state }) => state === "open");
  return verdictOf(
    open.map(({ severity }) => ({ status: "carried", blocking: blocking.includes(severity) })),
    owed.length > 0,
  );
}

/** Whether a check that ends in `verdict` passes. */
export function passesGate(verdict: Verdict, settings: Settings): boolean {
  return verdict === "approve" || (verdict === "incomplete" && settings.gate.incomplete === "pass");
}
