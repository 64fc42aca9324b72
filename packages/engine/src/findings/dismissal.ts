import { hashLines, type SourceText, surroundingsOf } from "@demur/fingerprint";
import type { Accepted, StoredFinding } from "@demur/marker";
import type { LineRange } from "@demur/scope";
import { marksOf } from "./anchors.js";
import type { BlockingRule } from "./blocking.js";
import { MODEL_SOURCE, type Sighting } from "./sighting.js";

/** What a dismissal covers: the code and the severity that the person saw. */
export interface Cover {
  accepted: Accepted;
  /** It was made since the last review, so the person may have tried a fix and seen that too. */
  isNew: boolean;
  /** The definition around the finding is as the person saw it. */
  isAsSeen: boolean;
  /** The name of the definition around the finding, before and after a possible rename. */
  symbols: (string | undefined)[];
}

/** A finding with its file, at one commit. */
export interface FindingInFile {
  finding: StoredFinding;
  file: SourceText | undefined;
}

/** `then` is as the finding was last reviewed. */
export function coverOf(
  then: FindingInFile,
  { finding, file }: FindingInFile,
  isNew: boolean,
  blocks: BlockingRule,
): Cover {
  const definition = definitionHash(file, finding);
  const hasSameNeighbours = file && marksOf(then.finding.surroundings) === marksOf(surroundingsOf(file, finding));
  // Resolving starts no run, so a push can take a guard away before any run has seen the dismissal.
  const lastReviewed = then.file ? definitionHash(then.file, then.finding) : hasSameNeighbours ? definition : "";
  const seen = isNew && finding.awaitsRecheck ? definition : (finding.accepted?.definition ?? lastReviewed);
  const [first, last] = [finding.start, finding.end].map((line) => file?.symbolAt(line));
  const isRenamed = first === last && then.file !== undefined && !then.file.definitionOf(first);
  return {
    accepted: { blocked: finding.accepted?.blocked ?? blocks(finding), definition: seen },
    isNew,
    isAsSeen: seen === definition,
    symbols: [finding.surroundings?.symbol, isRenamed ? first : undefined],
  };
}

/** Whatever a dismissal does not cover is a new finding. */
export function covers(cover: Cover, finding: StoredFinding, sighting: Sighting, blocks: BlockingRule): boolean {
  if (blocks(sighting) && !cover.accepted.blocked) return false;
  if (sighting.source !== MODEL_SOURCE) {
    // The same credential is the same risk, whatever else is on its line.
    return !finding.awaitsRecheck || finding.hashes.includes(sighting.identity ?? sighting.hashes[0] ?? "");
  }
  if (finding.awaitsRecheck) return coversEdit(cover, finding, sighting);
  return sighting.sameAs !== finding.fingerprint || cover.isAsSeen;
}

/** Whether lines that took the place of a finding's are the try at a fix that the person saw. */
export function coversEdit(cover: Cover, finding: StoredFinding, at: { path: string; symbol?: string }): boolean {
  return cover.isNew && at.path === finding.path && cover.symbols.includes(at.symbol);
}

function definitionHash(file: SourceText | undefined, lines: LineRange): string {
  return file ? hashLines(file.path, file.slice(file.around(lines), file.uncommented)) : "";
}
