import { type ModelSettings, PROFILES, type Settings, type SharedSettings } from "./schema.js";
import { nearest, oneOf, quote } from "./wording.js";

/** What a flag, an input or the environment adds to the file. All but `shared` win over its values. */
export interface Overrides {
  /** `provider/name`. It replaces `models.deep`. */
  model?: string;
  profile?: string;
  /** The deep model's prices, in US dollars per million tokens. */
  inputPrice?: string | number;
  outputPrice?: string | number;
  /** These lie beneath the file, the lowest first. */
  shared?: readonly SharedSettings[];
}

export type OverrideName = Exclude<keyof Overrides, "shared">;

/**
 * Flags win over the `DEMUR_` variables, and their shared settings are laid over `DEMUR_SETTINGS`. Blank is unset, which
 * is how an Action gets an absent input or variable.
 */
export function overridesFrom(flags: Overrides, env: Record<string, string | undefined>): Overrides {
  const texts = [{ source: "DEMUR_SETTINGS", text: env.DEMUR_SETTINGS ?? "" }, ...(flags.shared ?? [])];
  // The same text twice would repeat its [[paths]] entries.
  const shared = texts.filter(({ text }, at) => text.trim() && text.trim() !== texts[at + 1]?.text.trim());
  const overrides = {
    model: typed(flags.model) || typed(env.DEMUR_MODEL),
    profile: typed(flags.profile) || typed(env.DEMUR_PROFILE),
    inputPrice: typed(flags.inputPrice) || typed(env.DEMUR_INPUT_PRICE),
    outputPrice: typed(flags.outputPrice) || typed(env.DEMUR_OUTPUT_PRICE),
    shared,
  };
  return Object.fromEntries(Object.entries(overrides).filter(([, value]) => value.length > 0));
}

export function typed(value: string | number | undefined): string {
  return String(value ?? "").trim();
}

/** `mistakes` are the overrides that could not be applied, in words. */
export function applyOverrides(settings: Settings, overrides: Overrides): { settings: Settings; mistakes: string[] } {
  let { profile, models } = settings;
  const mistakes: string[] = [];

  if (overrides.profile) {
    const named = PROFILES.find((name) => name === typed(overrides.profile).toLowerCase());
    if (named) profile = named;
    else mistakes.push(`There is no profile ${quote(overrides.profile)}. Use ${oneOf(PROFILES.map(quote))}.`);
  }

  if (overrides.model) {
    const model = modelNamed(overrides.model, settings);
    if (typeof model === "string") mistakes.push(model);
    else models = { ...models, deep: model };
  }

  const prices = { input_price: typed(overrides.inputPrice), output_price: typed(overrides.outputPrice) };
  for (const [key, price] of Object.entries(prices).filter(([, price]) => price)) {
    const usd = Number(/^\$?(\d*\.?\d+)$/.exec(price)?.[1]);
    if (Number.isFinite(usd)) models = priced(models, { [key]: usd });
    else mistakes.push(`The ${key} ${quote(price)} must be a number of US dollars per million tokens, such as 2.5.`);
  }
  return { settings: { ...settings, profile, models }, mistakes };
}

/** Prices the deep model, in each role that it has. */
function priced({ deep, triage, fallback }: Settings["models"], price: Partial<ModelSettings>): Settings["models"] {
  const { provider, name } = deep ?? triage ?? {};
  const withPrice = (model?: ModelSettings): ModelSettings | undefined =>
    model && model.provider === provider && model.name === name ? { ...model, ...price } : model;
  return { deep: withPrice(deep), triage: withPrice(triage), fallback: withPrice(fallback) };
}

/** The model, or why there is none. */
function modelNamed(reference: string, { providers, models }: Settings): ModelSettings | string {
  // Only the first slash divides: "openrouter/vendor/model:free" is a name with a slash in it.
  const slash = reference.indexOf("/");
  const written = reference.slice(0, Math.max(slash, 0)).trim();
  const name = reference.slice(slash + 1).trim();
  if (written === "" || name === "") {
    return `The model ${quote(reference)} must be written as provider/name, such as "openai/gpt-5.5" or "ollama/qwen3:8b".`;
  }
  const provider = [written, written.toLowerCase()].find((candidate) => Object.hasOwn(providers, candidate));
  if (provider === undefined)
    return `The model ${quote(reference)} ${unknownProvider(written, Object.keys(providers))}`;

  // Another model's prices would make the budget wrong, and its options may not be supported.
  const configured = Object.values(models).find((model) => model?.provider === provider && model.name === name);
  return configured ?? { provider, name };
}

export function unknownProvider(name: string, known: readonly string[]): string {
  const guess = nearest(name, known);
  const advice = guess.close
    ? `Did you mean ${quote(guess.name)}?`
    : `Use ${oneOf(known.slice(0, 12).map(quote))}, or describe it in a [providers] table of the file or the shared settings.`;
  return `names the unknown provider ${quote(name)}. ${advice}`;
}
