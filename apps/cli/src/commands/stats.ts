import { renderStats, statsOf, toStatsReport } from "@demur/engine";
import { EXIT } from "../exit-codes.js";
import { surveyOrigin, type WindowFlags } from "../hosted/survey.js";
import { describeClone } from "../repository.js";
import type { Session } from "../session.js";
import { readSettings, type SettingsFlags } from "../settings/load.js";

export async function statsCommand(
  _operand: undefined,
  flags: SettingsFlags & WindowFlags & { format: "text" | "markdown" | "json" },
  session: Session,
): Promise<number> {
  const { terminal } = session;
  const { format, since, limit } = flags;
  const { root, originUrl } = await describeClone(session);
  // No key is read, so the settings need no trust.
  const { settings } = await readSettings(root, flags, session);
  const stats = await statsOf(await surveyOrigin({ since, limit }, { settings, originUrl }, session));
  if (format === "json") terminal.printJson(toStatsReport(stats));
  else terminal.print(renderStats(stats, { format, color: terminal.style.color }));
  return EXIT.passed;
}
