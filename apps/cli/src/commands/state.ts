import { formatUsd, LOCAL_SUBJECT, plainText, shortSha } from "@demur/engine";
import { bySeverity, type Memory, type Recalled, recall } from "@demur/marker";
import { EXIT } from "../exit-codes.js";
import { paragraphs } from "../output/paragraphs.js";
import type { Session } from "../session.js";
import type { SettingsFlags } from "../settings/load.js";
import { requireState } from "../state/file.js";
import { historyOf } from "../state/history.js";
import type { StateFlags } from "../state/location.js";
import { lookUpState } from "../state/lookup.js";

interface Shown {
  /** The file, `owner/name#7` or `group/name!7`. */
  source: string;
  memory: Memory;
  notices: string[];
}

const STATES = ["open", "dismissed", "fixed", "withdrawn"] as const;

export async function stateCommand(
  source: string | undefined,
  flags: SettingsFlags & StateFlags & { format: "text" | "json" },
  session: Session,
): Promise<number> {
  const shown =
    source !== undefined && /^[#!]?\d+$|:\/\//.test(source)
      ? await ofPullRequest(source, flags, session)
      : await ofFile({ ...flags, state: source ?? flags.state }, session);
  if (flags.format === "json") session.terminal.printJson(toJson(shown));
  else session.terminal.print(toText(shown));
  return EXIT.passed;
}

async function ofFile(flags: StateFlags, session: Session): Promise<Shown> {
  const path = await lookUpState(flags, session);
  return { source: path, memory: recall(historyOf({ marker: requireState(path) }), LOCAL_SUBJECT), notices: [] };
}

async function ofPullRequest(target: string, flags: SettingsFlags, session: Session): Promise<Shown> {
  const { readHostedState } = await import("../hosted/state.js");
  const { source, memory, notices } = await readHostedState(target, flags, session);
  const damage = memory.damage ? [`The newest state is unusable (${memory.damage}), so the next review is full.`] : [];
  return { source, memory, notices: [...damage, ...notices] };
}

function toJson({ source, memory, notices }: Shown): object {
  const { state, marker, spend } = memory;
  return {
    version: 1,
    source,
    state,
    head: marker?.head ?? null,
    findings: inOrder(memory.findings).map((recalled) => ({
      fingerprint: recalled.finding.fingerprint,
      status: stateOf(recalled),
      severity: recalled.finding.severity,
      path: recalled.finding.path,
      start_line: recalled.finding.start,
      end_line: recalled.finding.end,
      message: recalled.finding.message,
      harm: recalled.finding.harm ?? "",
      dismissed_by: recalled.dismissedBy ?? null,
      dismissal_reason: recalled.dismissalReason ?? null,
    })),
    owed: marker?.owed ?? [],
    spend: {
      total_usd: spend.totalUsd,
      passes: spend.passes.map(({ name, usd, inputTokens, outputTokens }) => ({
        name,
        usd,
        input_tokens: inputTokens,
        output_tokens: outputTokens,
      })),
    },
    notices,
  };
}

function toText({ source, memory, notices }: Shown): string {
  const { marker, spend, findings } = memory;
  const reviewed = marker ? `Reviewed up to ${shortSha(marker.head)}` : "No review on record";
  const open = findings.filter((recalled) => stateOf(recalled) === "open").length;
  const owed = marker?.owed ?? [];
  const rows = inOrder(findings).map((recalled) => {
    const { fingerprint, severity, path, start, message } = recalled.finding;
    const why = stateOf(recalled) === "dismissed" && recalled.dismissalReason ? ` (${recalled.dismissalReason})` : "";
    return `${fingerprint}  ${stateOf(recalled).padEnd(9)}  ${severity.padEnd(7)}  ${plainText(`${path}:${start} ${message}${why}`)}`;
  });
  const unread = owed.length > 0 ? [`Still to be reviewed: ${owed === "all" ? "every file" : listed(owed)}`] : [];
  const headline = `${reviewed} · ${open} open · ${formatUsd(spend.totalUsd)} spent`;
  return paragraphs([[headline], rows, [...unread, ...notices, `From ${source}`].map(plainText)]);
}

function listed(paths: readonly string[]): string {
  return paths.length > 10 ? `${paths.slice(0, 10).join(", ")} and ${paths.length - 10} more` : paths.join(", ");
}

/** A dismissal is read from the thread each time, so it may be newer than the marker, or since undone. */
function stateOf({ finding, dismissedBy }: Recalled): (typeof STATES)[number] {
  if (finding.state === "fixed" || finding.state === "withdrawn") return finding.state;
  return dismissedBy === undefined ? "open" : "dismissed";
}

function inOrder(findings: readonly Recalled[]): Recalled[] {
  const rank = (recalled: Recalled): number => STATES.indexOf(stateOf(recalled));
  return findings.toSorted((a, b) => rank(a) - rank(b) || bySeverity(a.finding.severity, b.finding.severity));
}
