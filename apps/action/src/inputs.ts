import { DemurError, type Overrides, overridesFrom } from "@demur/engine";

export type Env = Record<string, string | undefined>;

export interface Inputs {
  token?: string;
  overrides: Overrides;
  full: boolean;
  status: boolean;
}

export function readInputs(env: Env): Inputs {
  // An input that was left out, or set from an expression with no value, arrives as an empty string.
  const text = (name: string): string | undefined => env[`INPUT_${name.toUpperCase()}`]?.trim() || undefined;
  const flag = (name: string): boolean => {
    const value = text(name)?.toLowerCase() ?? "false";
    if (value === "true" || value === "false") return value === "true";
    throw new DemurError(`The input "${name}" is "${text(name)}", so nothing was reviewed.\nSet it to true or false.`);
  };
  const prices = { inputPrice: text("input_price"), outputPrice: text("output_price") };
  // Untrimmed, so that a mistake's line number is right.
  const shared = [{ source: 'the input "settings"', text: env.INPUT_SETTINGS ?? "" }];
  const overrides = overridesFrom({ model: text("model"), profile: text("profile"), ...prices, shared }, env);
  return { token: text("github_token"), overrides, full: flag("full"), status: flag("status") };
}
