import type { ModelSettings, ProviderSettings } from "@demur/engine";
import type { Environment } from "../environment.js";

/** What it takes to call one model. */
export interface Access {
  model: ModelSettings;
  provider: ProviderSettings;
  /** `source` is the variable or file that it came from. */
  key?: { value: string; source: string };
  env: Environment;
}
