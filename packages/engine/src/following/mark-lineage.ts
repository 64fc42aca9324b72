import type { Anchor } from "@demur/fingerprint";
import { overlaps } from "@demur/scope";
import type { Diff } from "../change/diff.js";
import { countIn, type Heir, isWrittenBy, type Lineage, type Whereabouts } from "./lineage.js";

/** Lineage by what the anchors themselves hold, for when their commit is gone. `change` is the diff since the merge base. */
export function markLineage(change: Diff): Lineage {
  return {
    before: () => undefined,
    along({ path: oldPath, start, end, surroundings }: Anchor): Whereabouts {
      const path = change.files.get(oldPath) ? oldPath : change.pathNow(oldPath);
      const file = change.files.get(path);
      const definition = file?.definitionOf(surroundings?.symbol);
      // The old numbers are only a hint, which counts for nothing outside the definition.
      const hasShifted = definition && !overlaps(definition, { start, end });
      const lines = hasShifted ? { start: definition.line, end: definition.line } : { start, end };
      return { kind: "gone", at: { path, ...(file?.clamp(lines) ?? lines) } };
    },
    filesFor: () => change.headFiles,
    descends(heir: Heir): boolean {
      const { vacated, surroundings, copies } = heir.anchor;
      const { copiesIn, file, isHome, shared } = heir;
      if (!isHome) return isWrittenBy(change, heir) && (!vacated || !copies || heir.definitionLeft);
      const isNoTwin = countIn(file, file.symbolAt(heir.start), copiesIn) > Number(surroundings?.twin ?? false);
      if (vacated) return isNoTwin;
      return shared > 0 || !surroundings || (isNoTwin && (heir.long || isWrittenBy(change, heir)));
    },
  };
}
