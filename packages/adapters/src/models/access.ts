import type { Model, ModelSettings, ProviderSettings } from "@demur/engine";
import type { Environment } from "../environment.js";

/** The part of a model that its family provides. */
export type FamilyModel = Pick<Model, "ask" | "stepDowns" | "servedWindow" | "mayCharge">;

/** What it takes to call one model. */
export interface Access {
  model: ModelSettings;
  provider: ProviderSettings;
  /** `source` is the variable or file that it came from. */
  key?: { value: string; source: string };
  env: Environment;
}
