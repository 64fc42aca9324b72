export { type Overrides, overridesFrom } from "./settings/overrides.js";
export { type ParsedSettings, parseSettings, type SettingsProblem } from "./settings/parse.js";
export { type ModelSettings, type ProviderSettings, SETTINGS_FILE, type Settings } from "./settings/schema.js";
