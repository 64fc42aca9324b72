import { linesOf } from "@demur/scope";
import { parseSettings, type SettingsProblem } from "../settings/parse.js";
import { SETTINGS_FILE, type Settings } from "../settings/schema.js";
import type { CheckedFile, CheckMatch } from "./check.js";

/** Judges the whole file over the shared settings, since removing one line can make another wrong, there too. */
export function checkSettings({ patch, text }: CheckedFile, shared: Settings["shared"]): CheckMatch[] {
  if (patch.path !== SETTINGS_FILE || !patch.after) return [];
  const parsed = parseSettings(text, { overrides: { shared } });
  const problems: SettingsProblem[] = (parsed.kind === "invalid" ? parsed.problems : []).map((each) =>
    each.shared ? { message: `In ${each.shared}, ${each.message}` } : each,
  );
  if (patch.binary && problems.length === 0) problems.push({ message: "The file is not text. Save it as UTF-8." });

  // An unclosed string or list is noticed only past the last line.
  const lastLine = Math.max(linesOf(text).length, 1);
  return problems.map(({ line = 1, message }) => ({
    check: "settings",
    path: patch.path,
    start: Math.min(line, lastLine),
    end: Math.min(line, lastLine),
    severity: "blocker",
    message: `${SETTINGS_FILE} is invalid: ${message}`,
    harm: "Settings are read from the base branch, so once this merges, every other pull request fails its review.",
  }));
}
