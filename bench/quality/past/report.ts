import { basename } from "node:path";
import { formatUsd, isOpen, type PastScore, plainText } from "@demur/engine";
import type { PassSpend } from "@demur/marker";
import { row, share, spendLines } from "../report.js";
import type { Remark } from "./baseline.js";
import type { PastCase } from "./cases.js";

export interface Effort {
  /** The most that any review pass took. */
  rounds: number;
  verifyRounds: number;
  calls: number;
  spend: PassSpend[];
}

export interface Scored extends PastScore<Remark> {
  subject: PastCase;
  findings: Remark[];
  effort?: Effort;
  failure?: string;
}

/** The findings stand beside the defect, since only a reader can tell whether one at the right place names it. */
export function caseLines({ subject, result, findings, counted, effort, failure }: Scored, verbose: boolean): string[] {
  const describe = (finding: Remark): string => {
    const { severity, path, start, end, message, harm, status, reason } = finding;
    const standing = !isOpen(finding) ? `${status} (${reason}): ` : counted.includes(finding) ? "" : "elsewhere: ";
    return `${standing}${severity} ${path}:${start}-${end} ${message}${verbose ? ` | ${harm}` : ""}`;
  };
  const cost = effort ? ` · rounds ${effort.rounds}, calls ${effort.calls}, ${formatUsd(usdOf(effort.spend))}` : "";
  const details = [
    `defect: ${subject.defect ?? "none known"}`,
    ...findings.map(describe),
    ...(failure ? [failure] : []),
  ];
  return [
    `${subject.name} ${basename(subject.directory)} ${subject.commit.id.slice(0, 10)} ${result.toUpperCase()}${cost}`,
    ...details.map((line) => `  ${plainText(line)}`),
    "",
  ];
}

export function totalLines(scored: readonly Scored[], estimated: boolean): string[] {
  const regressions = scored.filter(({ subject }) => subject.fix);
  const harmless = scored.filter(({ subject }) => !subject.fix);
  const shareOf = (some: readonly Scored[], ...results: Scored["result"][]): string =>
    share(some.filter(({ result }) => results.includes(result)).length, some.length);
  const stopped = regressions.filter(({ findings }) => findings.some((each) => isOpen(each) && each.blocking));
  const lines = [
    row("Regressions found at the fix", shareOf(regressions, "blocked", "flagged")),
    row("Blocked there", shareOf(regressions, "blocked")),
    row("Blocked anywhere", share(stopped.length, regressions.length)),
    row("Harmless commits blocked", shareOf(harmless, "blocked")),
  ];
  const efforts = scored.flatMap(({ effort }) => effort ?? []);
  if (efforts.length === 0) return lines;
  const spend = efforts.flatMap((effort) => effort.spend);
  return [
    ...lines,
    row("A second round in review", share(efforts.filter(({ rounds }) => rounds > 1).length, efforts.length)),
    row(
      "In review or in verify",
      share(efforts.filter((each) => each.rounds > 1 || each.verifyRounds > 1).length, efforts.length),
    ),
    row("Calls a change", (efforts.reduce((sum, { calls }) => sum + calls, 0) / efforts.length).toFixed(1)),
    ...spendLines(spend, estimated),
    row("Cost a change", `$${(usdOf(spend) / efforts.length).toFixed(3)}`),
  ];
}

function usdOf(passes: readonly PassSpend[]): number {
  return passes.reduce((sum, { usd }) => sum + usd, 0);
}
