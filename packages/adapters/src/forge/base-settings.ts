import {
  DemurError,
  isGuidelineFile,
  type Overrides,
  parseSettings,
  SETTINGS_FILE,
  type Settings,
} from "@demur/engine";
import type { FileChange } from "@demur/scope";
import type { FetchedRepository } from "../git/index.js";

const MAX_NAMED = 10;

export interface SettingsChoice {
  /** Flags, inputs, environment and shared settings, as `overridesFrom` gives them. */
  overrides?: Overrides;
  /** Used in place of the base branch's `.demur.toml`. */
  settingsFile?: { source: string; content: string | Uint8Array };
  /** Sees the base branch's settings before any key is read, and gives those to use, or throws. Not `settingsFile`'s. */
  screen?: (settings: Settings, baseRef: string) => Promise<Settings>;
}

/** A pull request never chooses the rules that it is judged by: they come from the tip of its base branch. */
export async function loadSettings(
  repository: Pick<FetchedRepository, "compare" | "readBytes">,
  { head, base, mergeBase, baseRef }: Record<"head" | "base" | "mergeBase" | "baseRef", string>,
  { overrides, settingsFile, screen }: SettingsChoice,
): Promise<{ settings: Settings; notices: string[] }> {
  const source = settingsFile?.source ?? `${SETTINGS_FILE} on ${baseRef}`;
  const content = settingsFile ? settingsFile.content : await repository.readBytes(base, SETTINGS_FILE);
  const parsed = parseSettings(content, { source, overrides });
  const changes = await repository.compare(mergeBase, head);
  if (parsed.kind === "valid") {
    const settings = screen && !settingsFile ? await screen(parsed.settings, baseRef) : parsed.settings;
    return { settings, notices: ruleChanges(changes) };
  }
  const shared = { overrides: { shared: overrides?.shared } };
  if (settingsFile || parseSettings(content, shared).kind === "valid") throw new DemurError(parsed.message);

  const [change] = changes;
  const isRepair =
    changes.length === 1 &&
    change?.path === SETTINGS_FILE &&
    change.oldPath === undefined &&
    parseSettings(await repository.readBytes(head, SETTINGS_FILE), shared).kind === "valid";
  // An override or the shared settings can name a provider that only the broken file defines.
  const attempts = [{ overrides }, shared, {}].map((options) => parseSettings(undefined, options));
  const defaults = attempts.find((attempt) => attempt.kind === "valid");
  if (!isRepair || !defaults) {
    const advice = `\nSettings come from the base branch. A pull request that only repairs ${SETTINGS_FILE} can pass.`;
    throw new DemurError(parsed.message + (parsed.problems.every((problem) => problem.shared) ? "" : advice));
  }
  const notice = `${source} is invalid, and this pull request only repairs it, so the ${defaults.settings.shared ? "shared" : "default"} settings were used.`;
  return { settings: { ...defaults.settings, ...shared.overrides }, notices: [notice] };
}

function ruleChanges(changes: readonly FileChange[]): string[] {
  const touched = changes
    .flatMap(({ path, oldPath }) => (oldPath === undefined ? [path] : [oldPath, path]))
    .filter((path) => path === SETTINGS_FILE || isGuidelineFile(path));
  if (touched.length === 0) return [];
  const rest = touched.length > MAX_NAMED ? ` and ${touched.length - MAX_NAMED} more` : "";
  return [
    `This pull request changes ${touched.slice(0, MAX_NAMED).join(", ")}${rest}. ` +
      "Settings and guidelines come from the base branch, so that takes effect only once it is merged.",
  ];
}
