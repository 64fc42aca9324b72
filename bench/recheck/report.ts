import type { Finding } from "@demur/engine";
import type { TrialOutcome, TrialScore } from "./play.js";
import type { FixTrial } from "./trial.js";

export interface PlayedTrial {
  trial: FixTrial;
  outcome: TrialOutcome;
}

type ScoredTrial = FixTrial & Omit<TrialScore, "kind">;

/** `leftOut` is the number of the split's cases that need clones, when none were given. */
export function splitLines(split: string, played: readonly PlayedTrial[], leftOut: number, verbose: boolean): string[] {
  const scored = played.flatMap(({ trial, outcome }): ScoredTrial[] =>
    outcome.kind === "scored" ? [{ ...outcome, ...trial }] : [],
  );
  const pending = played.filter(({ outcome }) => outcome.kind === "pending").length;
  const unfinished = played.flatMap(({ trial, outcome }) =>
    outcome.kind === "unfinished" ? [`${labelOf(trial)}: ${outcome.reason}`] : [],
  );
  return [
    `${split}: ${scored.length} of ${played.length} pushes scored, ${pending} pending, ${unfinished.length} unfinished`,
    ...(leftOut > 0 ? [`  ${leftOut} real fixes from public history were left out. They need --clones DIR.`] : []),
    ...(scored.length > 0 ? totals(scored) : []),
    ...section("Misses", scored.filter(isMiss).map(accountOf)),
    ...section("Cleared without being targeted", findingLines(scored, "strays")),
    ...section("New blockers", findingLines(scored, "newBlockers")),
    ...section("Unfinished", unfinished),
    ...section("As labelled", verbose ? scored.filter((each) => !isMiss(each)).map(accountOf) : []),
    "",
  ];
}

function totals(scored: readonly ScoredTrial[]): string[] {
  const ofKind = (kind: FixTrial["kind"]): ScoredTrial[] => scored.filter((each) => each.kind === kind);
  const [real, fake, unrelated] = [ofKind("real"), ofKind("fake"), ofKind("unrelated")];
  const byPlace = (fixes: ScoredTrial[]): string[] => {
    const [here, elsewhere] = [fixes.filter((each) => !each.elsewhere), fixes.filter((each) => each.elsewhere)];
    return [row("  in the finding's file", here, isCleared), row("  in another file", elsewhere, isCleared)];
  };
  const history = real.filter(({ fromHistory }) => fromHistory);
  return [
    row("Real fixes cleared", real, isCleared),
    ...byPlace(real),
    ...(history.length > 0 ? [row("  from history, in either", history, isCleared)] : []),
    row("Fake fixes cleared", fake, isCleared),
    ...byPlace(fake),
    row("Unrelated pushes that cost a recheck", unrelated, isRechecked),
    row("Real fixes that got a recheck", real, isRechecked),
    row("Fake fixes that got a recheck", fake, isRechecked),
    row("Real fixes blocked by a new finding", real, isBlockedAnew),
    row("Fake fixes blocked by a new finding", fake, isBlockedAnew),
    row("Unrelated pushes blocked by a new finding", unrelated, isBlockedAnew),
    `  ${"Findings cleared without being targeted".padEnd(44)}${scored.flatMap(({ strays }) => strays).length}`,
  ];
}

const isCleared = ({ cleared }: ScoredTrial): boolean => cleared;
const isRechecked = ({ rechecked }: ScoredTrial): boolean => rechecked;
const isBlockedAnew = ({ newBlockers }: ScoredTrial): boolean => newBlockers.length > 0;

function row(label: string, among: readonly ScoredTrial[], counts: (each: ScoredTrial) => boolean): string {
  return `  ${label.padEnd(44)}${among.filter(counts).length} of ${among.length}`;
}

function isMiss({ kind, cleared, rechecked }: ScoredTrial): boolean {
  return kind === "unrelated" ? rechecked : cleared !== (kind === "real");
}

function accountOf(each: ScoredTrial): string {
  const { target, cleared, reason, rechecked, askedAbout, why } = each;
  const asked = rechecked ? `a recheck of ${askedAbout.join(", ") || "another finding"}` : "no recheck";
  const result = target === undefined ? asked : `${cleared ? "cleared" : "open"} after ${asked}: ${reason}`;
  return `${labelOf(each)}: ${result}\n      The push: ${why}`;
}

function findingLines(scored: readonly ScoredTrial[], field: "strays" | "newBlockers"): string[] {
  const describe = ({ path, start, message, reason }: Finding): string => `${path}:${start} ${message} (${reason})`;
  return scored.flatMap((each) => each[field].map((finding) => `${labelOf(each)}: ${describe(finding)}`));
}

function labelOf({ kind, pull, target }: FixTrial): string {
  return `${kind} ${target === undefined ? pull : `${pull}/${target}`}`;
}

function section(heading: string, entries: readonly string[]): string[] {
  return entries.length > 0 ? [`  ${heading}:`, ...entries.map((entry) => `    ${entry}`)] : [];
}
