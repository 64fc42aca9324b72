import type { Ruling } from "../findings/reconcile.js";
import type { Sighting } from "../findings/sighting.js";
import type { Debt, Notice } from "../notices.js";
import type { Outcome } from "./pass.js";

/** What the models' reading of the change brought to light, and what it cost. */
export interface Reading {
  sightings: Sighting[];
  rulings: Map<string, Ruling>;
  /** By path. */
  owed: Map<string, Debt>;
  outcomes: Outcome<unknown>[];
  notices: Notice[];
  /** To the question of a refresh. */
  answer?: string;
}

export function debts(paths: readonly string[], debt: Debt): [string, Debt][] {
  return paths.map((path) => [path, debt]);
}
