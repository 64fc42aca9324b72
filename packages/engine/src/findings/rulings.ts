import type { Change } from "../change/read-change.js";
import { CREDENTIAL_SOURCE, MODEL_SOURCE, SETTINGS_SOURCE } from "./sighting.js";
import type { Ruling } from "./standing.js";
import type { Tracked } from "./tracked.js";

/** The rechecks that need no model: of the checks' own findings, and of those that no model may or can read. */
export function rulingsWithoutModel(
  earlier: readonly Tracked[],
  { files, whole }: Pick<Change, "files" | "whole">,
  hasModel: boolean,
): Map<string, Ruling> {
  const isUnreadable = (path: string): boolean =>
    files.get(path) ? whole.skipRule(path) !== undefined : whole.patches.some((at) => at.path === path && at.after);
  const rulingOn = ({ finding: { source, path }, due }: Tracked): Ruling | undefined => {
    // A known credential is looked for in every file.
    const isChecked =
      source === SETTINGS_SOURCE ||
      (source !== MODEL_SOURCE && files.get(path) && (source === CREDENTIAL_SOURCE || whole.isChecked(path)));
    if (!isChecked && isUnreadable(path)) {
      return { status: due === "lines" ? "undecided" : "unsure", reason: { kind: "in-skipped-file" } };
    }
    // If the check did find it again, that sighting outweighs this.
    if (source !== MODEL_SOURCE) return { status: "fixed", reason: { kind: "check-passes" } };
    return hasModel ? undefined : { status: "undecided", reason: { kind: "no-model" } };
  };
  return new Map(
    earlier.flatMap((each) => {
      const ruling = each.due && rulingOn(each);
      return ruling ? [[each.finding.fingerprint, ruling] as const] : [];
    }),
  );
}
