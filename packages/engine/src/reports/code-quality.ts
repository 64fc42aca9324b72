import type { Severity } from "@demur/marker";
import { isOpen, type Review } from "../result.js";
import { plainText } from "./plain-text.js";

const SEVERITIES: Record<Severity, string> = { blocker: "blocker", warning: "major", note: "info" };

/** GitLab's Code Quality report. It holds carried findings too, since GitLab calls whatever leaves it fixed. */
export function toCodeQuality({ findings }: Pick<Review, "findings">): object[] {
  return findings.filter(isOpen).map(({ fingerprint, source, severity, path, start, end, message, harm }) => ({
    description: plainText(harm ? `${message.replace(/\P{Sentence_Terminal}$/u, "$&.")} ${harm}` : message),
    check_name: `demur/${source}`,
    fingerprint,
    severity: SEVERITIES[severity],
    location: { path, lines: { begin: Math.max(1, start), end: Math.max(1, start, end) } },
  }));
}
