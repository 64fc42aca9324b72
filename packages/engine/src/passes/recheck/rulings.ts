import { overlaps, type Place } from "@demur/scope";
import type { HeadFiles } from "../../change/head-files.js";
import type { MaskedFiles } from "../../change/learn-secrets.js";
import type { WholeChange } from "../../change/whole-change.js";
import { anchorAt } from "../../findings/anchor.js";
import { findFix } from "../../findings/fixed-by.js";
import type { Reason } from "../../findings/reason.js";
import type { Ruling } from "../../findings/reconcile.js";
import { definitionNamed } from "../../findings/surroundings.js";
import { saidIn } from "../claims.js";
import type { Outcome } from "../pass.js";
import { windowAround } from "./excerpts.js";
import type { RecheckPass, Subject } from "./plan.js";
import type { RecheckResult } from "./reply.js";

type Code = MaskedFiles & { whole: WholeChange };

/** So alike that the lines were plainly moved there. */
const MOVED_LIKENESS = 0.8;

export function recheckRulings(
  { pass, items, failure }: Outcome<RecheckResult> & { pass: RecheckPass },
  code: Code,
): [string, Ruling][] {
  return pass.subjects.map((subject): [string, Ruling] => {
    const { fingerprint } = subject.finding;
    const answers = items.filter(({ id }) => id === fingerprint);
    const answer = answers.find(({ status }) => status !== "fixed") ?? answers[0];
    if (!failure && answer) return [fingerprint, rulingFrom(answer, subject, code)];
    return [fingerprint, { status: "undecided", reason: { kind: failure ? "recheck-failed" : "recheck-silent" } }];
  });
}

function rulingFrom(answer: RecheckResult, subject: Subject, code: Code): Ruling {
  const { finding, recheck, evidence, deleted, destinations } = subject;
  const { files, masker, whole } = code;
  const reason: Reason = { kind: `recheck-${answer.status}`, said: saidIn(answer, masker) };

  if (answer.status === "fixed") {
    // The model was not shown a skipped file, so it cannot know that the code only went there.
    const hidden = destinations.find(({ path, likeness }) => likeness >= MOVED_LIKENESS && whole.skipRule(path));
    if (hidden && mayHaveLeft(subject, files)) return unreadAt(hidden);
    const fix = answer.fixed_by && findFix(answer.fixed_by, evidence?.changed ?? [], code);
    const isInCitedLines =
      recheck === "lines" && fix?.path === finding.path && overlaps(finding, { start: fix.line, end: fix.line });
    return { status: "fixed", reason, fixedBy: isInCitedLines ? undefined : fix };
  }
  if (recheck === "nearby") return { status: "stands", reason };

  const hasLeft = mayHaveLeft(subject, files);
  const [likeliest] = destinations;
  const guess = hasLeft && likeliest && likeliest.likeness >= MOVED_LIKENESS ? likeliest : undefined;
  const place = placeNamed(answer, subject, code) ?? guess;
  if (place) return whole.skipRule(place.path) ? unreadAt(place) : standsAt(place, reason, code);
  // Lines that merely took its place would hold it open for ever, as no fix has to touch them.
  const isElsewhere = answer.path !== undefined && !answer.path.endsWith(finding.path);
  const isPlaceless = isElsewhere || deleted || evidence?.isPlaceLost || (hasLeft && likeliest);
  return isPlaceless ? { status: "stands", reason } : standsAt(finding, reason, code);
}

/** Its lines were deleted, or the definition that they were in is no longer in their file. */
function mayHaveLeft({ finding: { path, surroundings }, deleted }: Subject, files: HeadFiles): boolean {
  return deleted === true || (Boolean(surroundings?.symbol) && !definitionNamed(files.get(path), surroundings?.symbol));
}

/** The lines that the recheck gave, in whichever of the places that it was shown they fit. */
function placeNamed(
  { status, path, start_line: start, end_line }: RecheckResult,
  subject: Subject,
  code: Code,
): Place | undefined {
  if (status !== "present" || !start) return undefined;
  const { finding, destinations } = subject;
  const range = { start, end: Math.max(start, end_line ?? start) };
  const shown = destinations.filter((each) => overlaps(windowAround(each, code), range)).map((each) => each.path);
  const likeliest = mayHaveLeft(subject, code.files) ? [...shown, finding.path] : [finding.path, ...shown];
  const named = path === undefined ? likeliest : [...likeliest, path].filter((each) => path.endsWith(each));
  const fitting = named.find(
    (each) =>
      (each === finding.path || code.whole.readable.has(each)) && start <= (code.files.get(each)?.lines.length ?? 0),
  );
  return fitting === undefined ? undefined : { path: fitting, ...range };
}

/** No model has seen the defect in these lines, so they are not cited: a recheck stays due until one may read them. */
function unreadAt({ path, start, end }: Place): Ruling {
  return { status: "undecided", reason: { kind: "in-skipped-file" }, place: { path, start, end } };
}

function standsAt(place: Place, reason: Reason, { files, whole }: Code): Ruling {
  return {
    status: "stands",
    reason,
    anchor: anchorAt(place.path, place, files.get(place.path), whole.readable.get(place.path)),
  };
}
