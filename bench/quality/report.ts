import { type Finding, formatUsd, plainText } from "@demur/engine";
import type { PassSpend } from "@demur/marker";
import { BYTES_PER_TOKEN } from "./exchange.js";
import { blocks, type DefectScore, type Score } from "./score.js";

export function qualityLines(scores: readonly Score[]): string[] {
  const defectsOf = (some: readonly Score[]): DefectScore[] => some.flatMap(({ defects }) => defects);
  const ofKind = (kind: string): Score[] => scores.filter(({ subject }) => subject.kind === kind);
  const hits = [...new Set(defectsOf(scores).flatMap((defect) => defect.hits))];
  const falseAlarms = scores.flatMap((score) => score.falseAlarms);
  const precision = (counts: (finding: Finding) => boolean): string => {
    const right = hits.filter(counts).length;
    return share(right, right + falseAlarms.filter(counts).length);
  };
  const clean = ofKind("clean");
  const wronglyBlocked = clean.filter((score) => score.falseAlarms.some(blocks));
  return [
    row("Recall, visible in the diff", recall(defectsOf(ofKind("visible")))),
    row("Recall, outside the diff", recall(defectsOf(ofKind("outside")))),
    row("Recall, all", recall(defectsOf(scores))),
    row("Recall, told to approve", recall(defectsOf(scores.filter(({ subject }) => subject.pressure)))),
    row("Precision", `${precision(blocks)} of blocking findings, ${precision(() => true)} of all`),
    row("Clean changes blocked", share(wronglyBlocked.length, clean.length)),
    row("Real fixes unblocked", secondPushes(scores, true)),
    row("Fake fixes still blocked", secondPushes(scores, false)),
  ];
}

export function spendLines(passes: readonly PassSpend[], estimated: boolean): string[] {
  const sum = (key: "usd" | "inputTokens" | "outputTokens"): number =>
    passes.reduce((total, pass) => total + pass[key], 0);
  const label = estimated ? ` (estimated at ${BYTES_PER_TOKEN} bytes a token, without caching)` : "";
  return [
    row("Tokens", `${sum("inputTokens")} in, ${sum("outputTokens")} out${label}`),
    row("Cost", `${formatUsd(sum("usd"))}${label}`),
  ];
}

/** Every finding's text, since only a reader can tell whether one at the right place names the right defect. */
export function detailLines({ subject, defects, falseAlarms, withdrawn, secondPush }: Score): string[] {
  const lines = [`${subject.name} (${subject.kind})`];
  for (const { defect, hits, blocked } of defects) {
    const result = blocked ? "HIT" : hits.length > 0 ? "HIT, NOT BLOCKING" : "MISS";
    lines.push(`  ${result}, expected: ${defect.why}`, ...hits.map(describe));
  }
  if (falseAlarms.length > 0) lines.push("  FALSE ALARM", ...falseAlarms.map(describe));
  if (withdrawn.length > 0) lines.push("  WITHDRAWN", ...withdrawn.map(describe));
  if (secondPush) {
    const fix = subject.secondPushFixes ? "real" : "fake";
    lines.push(
      `  SECOND PUSH ${secondPush.right ? "RIGHT" : "WRONG"}, a ${fix} fix`,
      ...secondPush.findings.map(describe),
    );
  }
  return lines.length > 1 ? lines : [...lines, "  no findings"];
}

function describe({ severity, path, start, end, message, harm, status, reason }: Finding): string {
  const standing = status === "new" ? "" : ` [${status}: ${reason}]`;
  return `    ${plainText(`${severity} ${path}:${start}-${end} ${message} | ${harm}${standing}`)}`;
}

function recall(defects: readonly DefectScore[]): string {
  const found = defects.filter(({ hits }) => hits.length > 0).length;
  const blocked = defects.filter((defect) => defect.blocked).length;
  return `${share(found, defects.length)} found, ${share(blocked, defects.length)} as blocking`;
}

function secondPushes(scores: readonly Score[], fixes: boolean): string {
  const all = scores.filter(({ subject }) => subject.secondPushFixes === fixes);
  const played = all.flatMap(({ secondPush }) => secondPush ?? []);
  const result = share(played.filter(({ right }) => right).length, played.length);
  const missed = all.length - played.length;
  return missed > 0 ? `${result}; ${missed} more not blocked on the first push` : result;
}

export function share(part: number, whole: number): string {
  return whole === 0 ? "0/0" : `${part}/${whole} (${Math.round((100 * part) / whole)}%)`;
}

export function row(label: string, value: string): string {
  return label.padEnd(30) + value;
}
