// A stored finding's lines as an anchor, and back.
import {
  type Anchor,
  anchorOf,
  fingerprint,
  type SourceText,
  type Surroundings,
  withWordings,
} from "@demur/fingerprint";
import type { Recalled, StoredFinding } from "@demur/marker";
import { qualifiedName } from "@demur/outline";
import type { Diff } from "../change/diff.js";
import { MODEL_SOURCE } from "./sighting.js";

/** A check reads comments as it does code. For a model's finding, they count only if it cites nothing else. */
export function commentsCount({ source, surroundings }: StoredFinding): boolean {
  return source !== MODEL_SOURCE || surroundings?.commentOnly === true;
}

/** What an anchor and a stored finding have in common, without whatever else `anchor` holds. */
export function citationOf({ path, start, end, hashes, exact, missing, surroundings }: Anchor): Anchor {
  return { path, start, end, hashes, exact, missing, surroundings };
}

export function anchorIn(finding: StoredFinding): Anchor {
  const { state, fixedBy, awaitsRecheck, copies } = finding;
  const vacated = awaitsRecheck === true || (state === "fixed" && !fixedBy);
  return { ...citationOf(finding), vacated, copies, verbatim: commentsCount(finding) };
}

/** Moves a finding to lines that hold its defect. It goes on knowing their earlier wordings. */
export function anchoredTo(finding: StoredFinding, anchor: Anchor): StoredFinding {
  const cited = citationOf(withWordings(anchor, anchorIn(finding)));
  const first = finding.raisedAmong ?? finding.surroundings;
  const raisedAmong = marksOf(first) === marksOf(cited.surroundings) ? undefined : first;
  return { ...finding, ...cited, raisedAmong, awaitsRecheck: undefined, copies: undefined };
}

export function marksOf(surroundings: Surroundings | undefined): string | undefined {
  return surroundings && `${surroundings.above} ${surroundings.below}`;
}

/** Gives a finding what an earlier version did not store, or a marker had no room for. `before` is its file then. */
export function completed(
  { finding: stored, commit }: Recalled,
  before: SourceText | undefined,
  change: Diff,
): StoredFinding {
  const finding = { raisedAt: commit, ...stored, at: undefined, related: undefined };
  if (before && !anchorIn(finding).vacated && finding.missing !== "file" && before.lines.length >= finding.end) {
    if (finding.fileHash !== undefined) return finding;
    const anchor = anchorOf(before, finding, finding.source !== MODEL_SOURCE);
    const { hashes, exact, surroundings } = withWordings(anchor, anchorIn(finding));
    return { ...finding, hashes, exact, surroundings, raisedAmong: finding.raisedAmong ?? finding.surroundings };
  }
  if (finding.surroundings) {
    const { code, ...surroundings } = finding.surroundings;
    return { ...finding, surroundings, hashes: code ? [...finding.hashes, code] : finding.hashes };
  }
  // The fingerprint was made from the symbol, so it confirms the right guess.
  for (const { path } of [finding, ...change.patches]) {
    const symbol = change.files
      .get(path)
      ?.definitions.map(qualifiedName)
      .find((each) => fingerprint({ ...finding, symbol: each }) === finding.fingerprint);
    if (symbol) return { ...finding, surroundings: { symbol, above: "", below: "" } };
  }
  return finding;
}
