import type { Severity } from "@demur/marker";
import { runChecks } from "../checks/run-checks.js";
import type { Run } from "../run.js";
import { SETTINGS_FILE } from "../settings/schema.js";
import { type Anchor, anchorAt } from "./anchor.js";

export const MODEL_SOURCE = "model";
export const SETTINGS_SOURCE = "settings";
export const OVERFLOW_SOURCE = "overflow";

/** A defect as one pass or check saw it in this run, before it is matched with what is already known. */
export interface Sighting extends Anchor {
  source: string;
  symbol: string;
  severity: Severity;
  message: string;
  harm: string;
  suggestion?: string;
  sameAs?: string;
  /** A check's hash of what it matched. It is among `hashes`, so that later runs know it too. */
  identity?: string;
  /** Its quote matched no line, so its place is a guess. */
  approximate?: boolean;
  /** Why `verify` refuted it. */
  refuted?: string;
}

/** The checks read the whole change on every run, which is also how their findings are rechecked. */
export async function checkSightings({ changed, whole, files }: Run): Promise<Sighting[]> {
  const settings = whole.asRead.filter(({ path }) => path === SETTINGS_FILE && !changed.has(path));
  const checked = [...changed.values(), ...settings].flatMap((patch) => {
    const file = files.get(patch.path);
    return file ? [{ patch, text: file.text }] : [];
  });
  return (await runChecks(checked)).map(({ check, path, start, end, severity, message, harm, identity }) => {
    const file = files.get(path);
    const symbol = file?.symbolAt(start) ?? "";
    const anchor = anchorAt(path, { start, end }, file);
    const hashes = identity === undefined ? anchor.hashes : [...new Set([...anchor.hashes, identity])];
    return { ...anchor, hashes, source: check, symbol, severity, message, harm, identity };
  });
}
