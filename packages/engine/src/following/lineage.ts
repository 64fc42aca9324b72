import type { Anchor, Copy, Resemblance, SourceText } from "@demur/fingerprint";
import type { Place } from "@demur/scope";
import type { Diff } from "../change/diff.js";

/** Where an anchor's lines are at the head. If they are not intact, `at` is what took their place, or their gap. */
export interface Whereabouts {
  kind: "intact" | "edited" | "gone";
  at: Place;
  /** For lines that are not intact, how many look-alikes were passed over. */
  copies?: number;
}

export interface Sought extends Anchor {
  /** It may take lines that another anchor holds only if its weight is higher. */
  weight?: number;
  /** Its lines were taken out for good, so it takes more than their definition to say that they are back. */
  settled?: boolean;
  /** The diff since the merge base that it last had, if that is now another. */
  formerChange?: Diff;
}

/** A copy of an anchor's lines that may be what became of them. */
export interface Heir extends Copy, Resemblance, Place {
  anchor: Sought;
  /** The copies of the same lines in any version of any file. */
  copiesIn(file: SourceText | undefined): Copy[];
  /** What became of the lines where they stood. */
  from: Whereabouts;
  /** The definition that they were in is no longer in their file. */
  definitionLeft: boolean;
  /** It is in their file and their definition, or in what may be that under a new name. */
  isHome: boolean;
}

/** How the head came from the commit that some anchors refer to. */
export interface Lineage {
  /** The file as it was at that commit, if that can still be told. */
  before(anchor: Place): SourceText | undefined;
  /** What became of the anchor's range, before any search for its lines. */
  along(anchor: Anchor): Whereabouts;
  /** The files into which its lines may have gone. */
  filesFor(anchor: Anchor): readonly SourceText[];
  /** Whether `heir` was written since, and is no twin that was always there. */
  descends(heir: Heir): boolean;
}

/** Whether `change` wrote a copy. If the lines plainly moved, that holds also when the base has just taken them in. */
export function isWrittenBy(change: Diff, heir: Heir): boolean {
  const hasMoved = heir.path === heir.from.at.path || heir.from.kind === "gone";
  return change.touches(heir) || (hasMoved && heir.anchor.formerChange?.touches(heir) === true);
}

/** How many copies `file` has in the definition of this name. */
export function countIn(file: SourceText, symbol: string, copiesIn: Heir["copiesIn"]): number {
  return copiesIn(file).filter(({ start }) => file.symbolAt(start) === symbol).length;
}
