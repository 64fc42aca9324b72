import { explainIssues } from "./explain.js";
import { keyLines } from "./key-lines.js";
import { type Layer, placeIn } from "./layers.js";
import { originsOf, type SettingOrigin } from "./origins.js";
import type { Overrides } from "./overrides.js";
import { resolveSettings } from "./resolve.js";
import { SETTINGS_FILE, type Settings, type SharedSettings, settingsFile } from "./schema.js";
import { readToml } from "./toml.js";

export interface SettingsProblem {
  /** The `source` of the shared settings that it is in. Absent for a problem in the file, or with an override. */
  shared?: string;
  /** Absent for a problem with a text as a whole, or with an override. */
  line?: number;
  /** It holds no line number and no credential. */
  message: string;
}

export type ParsedSettings =
  | { kind: "valid"; settings: Settings; readonly origins: SettingOrigin[] }
  | { kind: "invalid"; problems: SettingsProblem[]; message: string };

interface Problem extends Omit<SettingsProblem, "shared"> {
  /** Absent for an override's. */
  source?: string;
}

const MAX_PROBLEMS = 20;

/**
 * Reads the settings file over `overrides.shared`, or gives the defaults when there is neither. Pass bytes where you
 * have them, so that their encoding can be told. `source` is what messages call the file.
 */
export function parseSettings(
  content: string | Uint8Array | undefined,
  { source = SETTINGS_FILE, overrides = {} }: { source?: string; overrides?: Overrides } = {},
): ParsedSettings {
  const { shared = [] } = overrides;
  // Each is checked alone first, so that a mistake in one does not hide beneath another's value.
  const read = [...shared.map(({ source, text }) => readLayer(text, source)), readLayer(content ?? "", source)];
  const problems = read.flatMap((each) => (Array.isArray(each) ? each : []));
  if (problems.length > 0) return invalid(problems, source);

  const layers = read.filter(isLayer);
  const { settings, faults } = resolveSettings(layers, overrides);
  const placed = faults
    .slice(0, MAX_PROBLEMS)
    .map(({ path, message }) => ({ ...(path && placeIn(layers, path)), message }));
  if (placed.length > 0) return invalid(placed, source);
  return {
    kind: "valid",
    settings: shared.length > 0 ? { ...settings, shared } : settings,
    get origins(): SettingOrigin[] {
      return originsOf(settings, layers, overrides);
    },
  };
}

/** What the shared settings choose by themselves. They need not be whole, as a repository's file may complete them. */
export function sharedChoices(shared: readonly SharedSettings[] = []): Pick<Settings, "providers" | "models"> {
  const layers = shared.map(({ source, text }) => readLayer(text, source)).filter(isLayer);
  const { providers, models } = resolveSettings(layers, {}).settings;
  return { providers, models };
}

function readLayer(content: string | Uint8Array, source: string): Layer | Problem[] {
  const toml = readToml(content);
  if (!toml.table) return [{ source, ...toml }];

  const lineOf = keyLines(toml.text);
  const { error } = settingsFile.safeParse(toml.table, { reportInput: true });
  if (!error) return { source, table: toml.table, lineOf };
  const problems: Problem[] = [];
  for (const { path, message } of explainIssues(error.issues)) {
    if (problems.push({ source, line: path && lineOf(path), message }) === MAX_PROBLEMS) break;
  }
  return problems;
}

function isLayer(read: Layer | Problem[]): read is Layer {
  return !Array.isArray(read);
}

function invalid(found: readonly Problem[], file: string): ParsedSettings {
  const lines = found.map(({ source, line, message }) =>
    source === undefined ? message : `${source}${line === undefined ? "" : `, line ${line}`}: ${message}`,
  );
  const problems = found.map(({ source = file, ...problem }) =>
    source === file ? problem : { ...problem, shared: source },
  );
  return { kind: "invalid", problems, message: lines.join("\n") };
}
