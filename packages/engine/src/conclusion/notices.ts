import type { Marker } from "@demur/marker";
import type { FileChange, Patch } from "@demur/scope";
import type { Reconciled } from "../findings/reconcile.js";
import { passesGate } from "../gate.js";
import type { Notice } from "../notices.js";
import type { Verdict } from "../result.js";
import { SETTINGS_FILE, type Settings } from "../settings/schema.js";

/** A settings file below the root looks as if it counts. One that was given as the configuration does. */
export function straySettings(changes: readonly FileChange[], privatePaths: readonly string[] = []): Notice[] {
  const paths = changes
    .filter(({ path, after }) => after && path.endsWith(`/${SETTINGS_FILE}`) && !privatePaths.includes(path))
    .map(({ path }) => path);
  return paths.length > 0 ? [{ kind: "stray-settings", paths }] : [];
}

/** Settings count only for their values, where a replaced byte can keep a pattern from matching. */
export function undecodableFiles(patches: Iterable<Patch>, settings: Settings): Notice[] {
  const paths = [...patches].flatMap(({ path, undecodable }) => (undecodable ? [path] : []));
  if (JSON.stringify(settings).includes("\ufffd") && !paths.includes(SETTINGS_FILE)) paths.push(SETTINGS_FILE);
  return paths.length > 0 ? [{ kind: "undecodable", paths }] : [];
}

export function persistingDismissals(reconciled: readonly Reconciled[]): Notice[] {
  return reconciled.flatMap(({ persists: how, stored: place }): Notice[] =>
    how ? [{ kind: "dismissed-persists", place, how }] : [],
  );
}

/** What lets a change pass with code that no model read. */
export function gateNotices(verdict: Verdict, waivers: Marker["waivers"], settings: Settings): Notice[] {
  const notices = (waivers ?? []).map((waiver): Notice => ({ kind: "waived", ...waiver }));
  if (verdict === "incomplete" && passesGate(verdict, settings)) notices.push({ kind: "incomplete-passes" });
  return notices;
}
