import { type Layer, mergeLayers, valueAt } from "./layers.js";
import { applyOverrides, type Overrides, unknownProvider } from "./overrides.js";
import { PREDEFINED_PROVIDERS } from "./providers.js";
import { type ProviderSettings, type Settings, settingsFile } from "./schema.js";
import { type Fault, keyName, nearest } from "./wording.js";

/** Adds the predefined providers and the overrides to well-formed layers, and checks what spans several keys. */
export function resolveSettings(
  layers: readonly Layer[],
  overrides: Overrides,
): { settings: Settings; faults: Fault[] } {
  const table = mergeLayers(layers);
  const file = settingsFile.parse(mergeLayers([{ table: { providers: PREDEFINED_PROVIDERS } }, { table }]));
  const providers: Settings["providers"] = {};
  const faults: Fault[] = [];
  for (const [name, own] of Object.entries(file.providers)) {
    providers[name] = { family: "openai", base_url: "", ...own };
    faults.push(...providerFaults(name, own));
  }

  const named: Settings["models"] = {};
  for (const role of ["deep", "triage", "fallback"] as const) {
    const model = file.models[role];
    if (!model) continue;
    const { provider = "", name = "" } = model;
    named[role] = { ...model, provider, name };
    for (const key of ["provider", "name"] as const) {
      const path = ["models", role, key];
      if (!model[key]) faults.push({ path, message: `${keyName(path)} is missing. Add ${key} = "…".` });
    }
    if (!provider || Object.hasOwn(providers, provider)) continue;
    const path = ["models", role, "provider"];
    faults.push({ path, message: `${keyName(path)} ${unknownProvider(provider, Object.keys(providers))}` });
  }
  if (!Object.values(file.lenses).includes(true)) {
    const message = "Every lens is off, so a model would look for nothing. Turn one on, such as correctness = true.";
    faults.push({ path: ["lenses"], message });
  }
  if (file.budget.unlimited && valueAt(table, ["budget", "per_pr_usd"]) !== undefined) {
    const message = "budget has both a cap (per_pr_usd) and unlimited = true. Remove the one that you do not mean.";
    faults.push({ path: ["budget", "unlimited"], message });
  }
  for (const [index, { instructions, block_on }] of file.paths.entries()) {
    if (instructions !== "" || block_on) continue;
    const message = 'This [[paths]] entry does nothing. Add instructions = "…" or block_on = ["blocker", "warning"].';
    faults.push({ path: ["paths", index], message });
  }

  const wroteMaxTokens = valueAt(table, ["limits", "max_tokens"]) !== undefined;
  const { settings, mistakes } = applyOverrides({ ...file, providers, models: named, wroteMaxTokens }, overrides);
  const { deep, triage, fallback } = settings.models;
  const models = deep || triage ? { deep: deep ?? triage, triage: triage ?? deep, ...(fallback && { fallback }) } : {};
  if (fallback && !deep && !triage) {
    const message = "models.fallback has no model to stand in for. Add [models.deep], or give it that name.";
    faults.push({ path: ["models", "fallback"], message });
  }
  return { settings: { ...settings, models }, faults: [...faults, ...mistakes.map((message) => ({ message }))] };
}

function* providerFaults(name: string, provider: Partial<ProviderSettings>): Generator<Fault> {
  const path = ["providers", name];
  if (provider.family === "claude-code") {
    for (const key of Object.keys(provider).filter((key) => key !== "family" && key !== "timeout_s")) {
      const message = `${keyName([...path, key])} does not apply to the claude-code family, which runs the installed program with its own login. Remove it.`;
      yield { path: [...path, key], message };
    }
    return;
  }
  if (provider.key_file !== undefined && provider.key_env !== undefined) {
    yield { path: [...path, "key_file"], message: `${keyName(path)} has both key_env and key_file. Keep one.` };
  }
  // No address is assumed: a forgotten line must not send private code to a company that nobody chose.
  if (provider.base_url === undefined) {
    const guess = nearest(name, Object.keys(PREDEFINED_PROVIDERS));
    const rename = guess.close ? ` To adjust the predefined provider, write [providers.${guess.name}].` : "";
    yield { path, message: `${keyName(path)} needs base_url = "https://…", its server's address.${rename}` };
  }
}
