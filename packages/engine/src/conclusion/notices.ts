import type { Marker } from "@demur/marker";
import type { FileChange, Patch } from "@demur/scope";
import type { Reconciled } from "../findings/reconcile.js";
import { passesGate } from "../gate.js";
import { type Debt, isRoutine, type Notice } from "../notices.js";
import { sentenceOf } from "../reports/notices.js";
import type { HostNotice } from "../request.js";
import type { Disclosure, Review, Verdict } from "../result.js";
import type { Masker } from "../secrets/masker.js";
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

/** The notices in words, each once. `debts` are those of the owed files. */
export function wordedNotices(
  notices: readonly Notice[],
  { ofHost = [], debts }: { ofHost?: readonly HostNotice[]; debts: readonly Debt[] },
  masker: Masker,
): Disclosure[] {
  const causes = new Set(debts.flatMap((debt) => (debt.kind === "failed" ? [debt.detail] : [])));
  const leftOwed = (notice: Notice): boolean =>
    notice.kind === "passes-failed" && notice.failure.kind === "failed" && causes.has(notice.failure.detail);
  const worded: Disclosure[] = [
    ...ofHost.map(disclosureOf),
    ...notices.map((each) => ({
      kind: leftOwed(each) ? ("files-owed" as const) : each.kind,
      text: sentenceOf(each),
      routine: isRoutine(each),
    })),
  ];
  return [...new Map(worded.map((each) => [each.text, { ...each, text: masker.mask(each.text) }])).values()];
}

export function disclosureOf(notice: HostNotice): Disclosure {
  return { kind: "host", ...(typeof notice === "string" ? { text: notice } : notice) };
}

/** `review` with what its host has to add. The host masks that itself. */
export function withNotices(review: Review, notices: readonly HostNotice[]): Review {
  return { ...review, notices: [...review.notices, ...notices.map(disclosureOf)] };
}
