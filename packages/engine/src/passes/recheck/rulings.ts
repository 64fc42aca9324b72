import { withoutEmbeddedData } from "@demur/outline";
import { type LineRange, overlaps, type Place } from "@demur/scope";
import type { Outcome } from "../../calls/outcome.js";
import type { MaskedFiles } from "../../change/learn-secrets.js";
import { holds } from "../../change/line-ranges.js";
import type { WholeChange } from "../../change/whole-change.js";
import { commentsCount } from "../../findings/anchors.js";
import { canFix, fixAt } from "../../findings/fixes.js";
import type { Reason } from "../../findings/reason.js";
import type { Ruling } from "../../findings/standing.js";
import type { Tracked } from "../../findings/tracked.js";
import type { ChangedLine } from "../../following/changed-line.js";
import { anchorAt } from "../anchor-at.js";
import { resultsOn } from "../claims.js";
import { quoteFinder } from "./find-fix.js";
import type { RecheckPass } from "./plan.js";
import type { RecheckResult } from "./reply.js";

export function recheckRulings(
  { pass, answers, failure }: Outcome<RecheckPass>,
  { files, masker, whole }: MaskedFiles & { whole: WholeChange },
): [string, Ruling][] {
  const { subjects, exhibit, edits } = pass;
  const finders = new Map(
    [...new Set(subjects.map(({ finding }) => commentsCount(finding)))].map((verbatim) => [
      verbatim,
      quoteFinder(exhibit.changedLines(), (text) => masker.mask(withoutEmbeddedData(text)), verbatim),
    ]),
  );

  const asFixed = ({ fixed_by: said }: RecheckResult, { finding, was, due }: Tracked, reason: Reason): Ruling => {
    const verbatim = commentsCount(finding);
    const meant = (said && finders.get(verbatim)?.(said)) ?? [];
    const isIn = (lines: LineRange, { path, side, line, edit }: ChangedLine): boolean =>
      path === finding.path && holds(lines, side === "added" ? line : edit.newStart);
    // Such a fix needs no proof, and is undone when the old lines come back.
    if (due === "lines" && meant.some((line) => isIn(finding, line))) return { status: "fixed", reason };

    // One push can add the same guard in many places.
    const home = files.get(finding.path)?.around(finding) ?? finding;
    // Without the old commit, a removed line may be the fix that was undone, so it cannot be a new one.
    const mayRemove = was.kind !== "fixed" || edits.inexact.size === 0;
    const quoted = [...meant.filter((line) => isIn(home, line)), ...meant].find(
      (line) => (mayRemove || line.side === "added") && canFix(finding, line, edits),
    );
    const by = quoted && fixAt(quoted, finding, edits.diff);
    const isInCitedLines = finding.awaitsRecheck && quoted && isIn(finding, quoted);
    return { status: "fixed", reason, isQuoted: by !== undefined, by: isInCitedLines ? undefined : by };
  };

  const asPresent = (answer: RecheckResult, subject: Tracked, reason: Reason): Ruling => {
    const { finding, lines } = subject;
    // Lines that were edited where they stand still hold it, unless the answer points elsewhere.
    const isHere = lines === "edited" && (answer.path?.endsWith(finding.path) ?? true);
    const place = lines !== "intact" && (placeNamed(answer, subject, pass) ?? (isHere && finding));
    const file = place && files.get(place.path);
    const anchor = file ? anchorAt(place.path, place, file, whole.readable.get(place.path)) : undefined;
    return { status: "present", reason, anchor };
  };

  return subjects.map((subject): [string, Ruling] => {
    const { fingerprint } = subject.finding;
    const results = resultsOn(fingerprint, answers, masker);
    const answer =
      results.find(({ status }) => status === "present") ??
      results.find(({ status }) => status === "unsure") ??
      results[0];
    if (failure || !answer) {
      return [fingerprint, { status: "undecided", reason: { kind: failure ? "recheck-failed" : "recheck-silent" } }];
    }
    const reason: Reason = { kind: `recheck-${answer.status}`, said: answer.reason };
    if (answer.status === "unsure") return [fingerprint, { status: "unsure", reason }];
    return [fingerprint, (answer.status === "fixed" ? asFixed : asPresent)(answer, subject, reason)];
  });
}

/** The lines that the recheck gave, in whichever of the files that it was shown they fit. */
function placeNamed(
  { path, start_line: start, end_line: end }: RecheckResult,
  { finding, lines }: Tracked,
  { exhibit }: RecheckPass,
): Place | undefined {
  if (!start) return undefined;
  const range = { start, end: Math.max(start, end ?? start) };
  const led = (finding.leads ?? [])
    .filter((lead) => !lead.lines || overlaps(lead.lines, range))
    .map((lead) => lead.path);
  const likeliest = lines === "gone" ? [...led, finding.path] : [finding.path, ...led];
  const named =
    path === undefined
      ? likeliest
      : exhibit.paths.filter((each) => `/${path}`.endsWith(`/${each}`)).sort((a, b) => b.length - a.length);
  const fitting = named.find((each) => exhibit.shows(each, start));
  return fitting === undefined ? undefined : { path: fitting, ...range };
}
