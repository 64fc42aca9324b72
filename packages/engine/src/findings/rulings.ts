import type { Change } from "../change/read-change.js";
import type { Ruling } from "./reconcile.js";
import { MODEL_SOURCE, SETTINGS_SOURCE } from "./sighting.js";
import type { Tracked } from "./track.js";

/** Rulings that need no model: on the checks' own findings, and on those that no model may or can read. */
export function standingRulings(
  earlier: readonly Tracked[],
  { files, whole }: Pick<Change, "files" | "whole">,
  hasModel: boolean,
): Map<string, Ruling> {
  const isUnreadable = (path: string): boolean =>
    files.get(path) ? whole.skipRule(path) !== undefined : whole.patches.some((at) => at.path === path && at.after);
  const rulingOn = ({ finding: { source, path }, recheck, evidence }: Tracked): Ruling | undefined => {
    const isChecked =
      source === SETTINGS_SOURCE || (source !== MODEL_SOURCE && files.get(path) && whole.isChecked(path));
    if (!isChecked && isUnreadable(path)) {
      return { status: recheck === "lines" ? "undecided" : "stands", reason: { kind: "in-skipped-file" } };
    }
    // If the check did find it again, that sighting outweighs this.
    if (source !== MODEL_SOURCE) return { status: "fixed", reason: { kind: "check-passes" } };
    // There is no line that a recheck could quote, as when a push takes back an earlier one.
    if (recheck === "nearby" && !evidence?.changed.length) return { status: "stands", reason: { kind: "unchanged" } };
    return hasModel ? undefined : { status: "undecided", reason: { kind: "no-model" } };
  };
  return new Map(
    earlier.flatMap((each) => {
      const ruling = each.recheck && rulingOn(each);
      return ruling ? [[each.finding.fingerprint, ruling] as const] : [];
    }),
  );
}
