import type { PassSpend } from "@demur/marker";
import type { Model, ModelRequest } from "../ports.js";
import type { ReplyShape } from "../replies/shapes.js";

/** One question to a model, before any retries and retrieval rounds. */
export interface Pass<Item> {
  name: ModelRequest["pass"];
  lens?: string;
  /** The files that it is about. */
  paths: string[];
  tier: "deep" | "triage";
  instructions: string;
  prompt: string;
  shape: ReplyShape<Item>;
}

export interface Outcome<Item> {
  pass: Pass<Item>;
  /** The last answer that could be read. A pass whose later round failed has both this and a failure. */
  items: Item[];
  failure?: string;
  /** The model that answered, if one did. */
  model?: Model;
  steppedDown: boolean;
  spend: PassSpend;
  notices: string[];
}

export function labelOf({ name, lens, paths }: Pick<Pass<unknown>, "name" | "lens" | "paths">): string {
  const others = paths.length > 1 ? ` and ${paths.length - 1} more` : "";
  return `${name}${lens ? ` (${lens})` : ""} of ${paths[0]}${others}`;
}
