import { looksLikeKey, type SettingOrigin } from "@demur/engine";
import type { SettingsFlags } from "../settings/load.js";

/** A value that is not a default, fit to print, and the flag, variable or file that set it. */
export interface ValueSource {
  key: string;
  value: unknown;
  source: string;
  line?: number;
}

const MASKED = "[masked]";
const LONGEST_VALUE = 100;
const OVERRIDES = {
  model: ["--model", "DEMUR_MODEL"],
  profile: ["--profile", "DEMUR_PROFILE"],
  inputPrice: ["--input-price", "DEMUR_INPUT_PRICE"],
  outputPrice: ["--output-price", "DEMUR_OUTPUT_PRICE"],
} as const;

export function valueSources(origins: readonly SettingOrigin[], flags: SettingsFlags): ValueSource[] {
  return origins.map(({ path, value, ...origin }) => {
    const shown = {
      key: withoutKeys(path.filter((part) => typeof part === "string").join(".")),
      value: masked(path, value),
    };
    if (!("override" in origin)) return { ...shown, ...origin };
    const [flag, variable] = OVERRIDES[origin.override];
    return { ...shown, source: String(flags[origin.override] ?? "").trim() ? flag : variable };
  });
}

export function describeValue({ key, value, source, line }: ValueSource): string {
  const characters = [...JSON.stringify(value)];
  const shown = characters.slice(0, LONGEST_VALUE).join("") + (characters.length > LONGEST_VALUE ? "…" : "");
  return `${key} = ${shown} (${source}${line === undefined ? "" : `, line ${line}`})`;
}

/** People paste a doctor's report into tickets, so any text that could carry a credential is left out. */
function masked([, , field]: SettingOrigin["path"], value: unknown): unknown {
  if (typeof value === "number" || typeof value === "boolean") return value;
  if (field === "extra_headers" || field === "extra_body") return MASKED;
  if (field === "base_url") {
    const { origin, pathname, search } = new URL(String(value));
    return withoutKeys(`${origin}${pathname}${search && `?${MASKED}`}`);
  }
  return JSON.parse(JSON.stringify(value), (_name, each) => (typeof each === "string" ? withoutKeys(each) : each));
}

function withoutKeys(text: string): string {
  return text.replace(/[\w-]+/g, (word) => (looksLikeKey(word) ? MASKED : word));
}
