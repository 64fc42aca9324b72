import type { Memory } from "@demur/marker";
import type { Outcome } from "../calls/outcome.js";
import type { Earlier } from "../earlier.js";
import type { Sighting } from "../findings/sighting.js";
import type { Ruling } from "../findings/standing.js";
import type { Tracked } from "../findings/tracked.js";
import type { Debt, Notice } from "../notices.js";
import type { Description } from "./review/summary.js";

/** What is known before any model is asked. */
export interface Groundwork {
  memory: Memory;
  earlier: Earlier;
  /** By the built-in checks. */
  checked: Sighting[];
}

/** What the models' reading of the change brought to light, and what it cost. */
export interface Reading {
  /** The earlier findings, with the rechecks that the passes made due. */
  tracked: readonly Tracked[];
  sightings: Sighting[];
  rulings: Map<string, Ruling>;
  /** By path. */
  owed: Map<string, Debt>;
  outcomes: Outcome[];
  notices: Notice[];
  descriptions?: Description[];
  /** To the question of a refresh. */
  answer?: string;
  conceded?: boolean;
}

export function debts(paths: readonly string[], debt: Debt): [string, Debt][] {
  return paths.map((path) => [path, debt]);
}
