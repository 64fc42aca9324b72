import { decodeSettings } from "./decode.js";
import { explainIssues } from "./explain.js";
import { keyLines } from "./key-lines.js";
import type { Overrides } from "./overrides.js";
import { resolveSettings } from "./resolve.js";
import { SETTINGS_FILE, type Settings, settingsFile } from "./schema.js";
import { readToml } from "./toml.js";
import type { Fault } from "./wording.js";

export interface SettingsProblem {
  /** Absent for a problem with the file as a whole, or with an override. */
  line?: number;
  /** It holds no line number and no credential. */
  message: string;
}

export type ParsedSettings =
  { kind: "valid"; settings: Settings } | { kind: "invalid"; problems: SettingsProblem[]; message: string };

const MAX_KB = 256;
const MAX_PROBLEMS = 20;

/**
 * Reads the settings file, or gives the defaults when there is none. Pass bytes where you have them, so that their
 * encoding can be told. `source` is what messages call the file.
 */
export function parseSettings(
  content: string | Uint8Array | undefined,
  { source = SETTINGS_FILE, overrides = {} }: { source?: string; overrides?: Overrides } = {},
): ParsedSettings {
  if (Buffer.byteLength(content ?? "") > MAX_KB * 1024) {
    const message = `The file is over the limit of ${MAX_KB} KB for settings. Move long instructions to REVIEW.md files.`;
    return invalid(source, [{ message }]);
  }
  const text = decodeSettings(content ?? "");
  const toml = readToml(text);
  if (toml.kind === "malformed") return invalid(source, [{ line: toml.line, message: toml.message }]);

  const lines = keyLines(text);
  const locate = (faults: Iterable<Fault>): SettingsProblem[] => {
    const problems: SettingsProblem[] = [];
    for (const { path, message } of faults) {
      if (problems.push({ line: path && lines.lineOf(path), message }) === MAX_PROBLEMS) break;
    }
    return problems;
  };

  const file = settingsFile.safeParse(toml.table, { reportInput: true });
  if (!file.success) return invalid(source, locate(explainIssues(file.error.issues)));

  const { settings, faults } = resolveSettings(file.data, { overrides, isWritten: lines.has });
  if (faults.length === 0) return { kind: "valid", settings };
  return invalid(source, locate(faults), "overrides");
}

function invalid(source: string, problems: SettingsProblem[], unplaced: "file" | "overrides" = "file"): ParsedSettings {
  const lines = problems.map(({ line, message }) => {
    if (line !== undefined) return `${source}, line ${line}: ${message}`;
    return unplaced === "file" ? `${source}: ${message}` : message;
  });
  return { kind: "invalid", problems, message: lines.join("\n") };
}
