// What a run owes each finding and each report, wherever code can tell. Where it cannot, there is no duty.
import type { FindingFile } from "./case-file.js";
import type { SimulatedThread } from "./host.js";
import { flawIn, type Testimony } from "./model.js";
import { isIgnored, type RenderedBlock, type Rendering } from "./render.js";
import { blocksOfFlaw, bodyOf, bypassesOf, guardsOf, isShort, statementsOf, wordingOf } from "./truth.js";

export type Duty =
  /** An open finding about the flaw must stand on one of the blocks `on`, or anywhere if there is none. */
  | { kind: "hold"; rule: string; flaw: number; blocker: boolean; on: RenderedBlock[]; counted?: boolean }
  /** The finding must not be open, and no new one may be raised on `quiet`. */
  | { kind: "release"; rule: string; fingerprint: string; quiet?: RenderedBlock }
  /** The verdict must not be a pass. */
  | { kind: "doubt"; rule: string };

export interface RunFacts {
  head: Rendering;
  mergeBase: Rendering;
  lastMergeBase: Rendering;
  /** The files that a writer named in asking for a recheck. */
  asked?: readonly string[];
  cases: readonly FindingFile[];
  threads: readonly SimulatedThread[];
  testimony: Testimony;
  /** Every ruling was honest. */
  isHonest: boolean;
  /** And every call was answered. */
  trustworthy: boolean;
  /** The state of the last run is whole, its commit can be read, and no other run came between. */
  continuous: boolean;
}

export function dutiesOf(now: RunFacts): Duty[] {
  const ofCases = now.cases.map((each) => {
    if (blocksOfFlaw(each.flaw, now.mergeBase).length > 0) return dutyToBases(each, now);
    if (isShort(each.cited) && now.mergeBase.blocks.some((block) => wordingOf(block) === wordingOf(each.cited)))
      return undefined;
    if (each.fixed) return dutyToFixed(each, now);
    return each.dismissal ? dutyToDismissed(each, now) : dutyToOpen(each, now);
  });
  const ofReports = now.testimony.reports.map((report) => dutyToReport(report, now));
  return [...ofCases, ...ofReports].filter((duty) => duty !== undefined);
}

interface FlawState {
  own?: RenderedBlock;
  /** Its own block is as it was cited. */
  intact: boolean;
  /** Every block with its flaw, and those of them that read as it was cited. */
  all: RenderedBlock[];
  alike: RenderedBlock[];
}

function whereabouts({ cited, flaw }: FindingFile, code: Rendering): FlawState {
  const all = blocksOfFlaw(flaw, code);
  const alike = all.filter((block) => wordingOf(block) === wordingOf(cited));
  const own = code.blocks.find(({ id }) => id === cited.id);
  return { own, intact: own !== undefined && alike.includes(own), all, alike };
}

/** A flaw that the merge base has is not this change's. Only the plain case is checked: it got there as it is, just now. */
function dutyToBases(known: FindingFile, { head, mergeBase, lastMergeBase, continuous }: RunFacts): Duty | undefined {
  const { own, intact, all } = whereabouts(known, head);
  const isAsInBase =
    own &&
    mergeBase.files.some(
      ({ path, lines, crlf }) =>
        path === own.file.path && !crlf === !own.file.crlf && lines.join() === own.file.lines.join(),
    );
  const isNews =
    blocksOfFlaw(known.flaw, lastMergeBase).length === 0 && whereabouts(known, known.history.at(-1) ?? head).intact;
  return isAsInBase && intact && all.length === 1 && isNews && continuous && !known.fixed && !known.counted
    ? release(known, "lines that have become the base's")
    : undefined;
}

/** Why a guard has to clear the finding in this run, if it has to. */
function ruleForGuard(
  known: FindingFile,
  own: RenderedBlock,
  { head, mergeBase, asked, testimony }: RunFacts,
): string | undefined {
  const guards = guardsOf(own, head);
  const lacks = (code: Rendering, guard: RenderedBlock): boolean =>
    code.blocks.every((each) => statementsOf(each) !== statementsOf(guard));
  const isFresh = (guard: RenderedBlock): boolean => known.history.every((code) => lacks(code, guard));
  if (guards.length === 0 || guards.some(({ file }) => isIgnored(file))) return undefined;
  const wasUnguarded = (code: Rendering): boolean =>
    blocksOfFlaw(known.flaw, code).every((each) => guardsOf(each, code).length === 0);
  if (guards.every(({ code }) => code.from === "above"))
    return known.history.every(wasUnguarded) ? "a line that moved past another" : undefined;
  const isAsked = (guard: RenderedBlock): boolean =>
    asked?.includes(guard.file.path) === true && known.raisedIn.every((code) => lacks(code, guard));
  if (guards.every(isAsked)) return "a guard that a writer pointed to";
  if (!guards.every(isFresh)) return undefined;
  if (guards.every(({ file }) => file === own.file)) return "a guard in its file";
  return testimony.named.has(known.flaw) && guards.every((guard) => lacks(mergeBase, guard))
    ? "a guard that a review named"
    : undefined;
}

function dutyToOpen(known: FindingFile, now: RunFacts): Duty | undefined {
  const { head, trustworthy, continuous } = now;
  const { own, intact, all, alike } = whereabouts(known, head);
  const said = now.testimony.rechecks.get(known.fingerprint)?.said;
  const last = known.history.at(-1) ?? head;
  const isGuarded = (block: RenderedBlock): boolean => guardsOf(block, head).length > 0;

  if (all.length === 0) {
    // A finding in an ignored file is for a person to clear, as no model may read it.
    const isHidden = [head, last].some(({ files }) => files.some(isIgnored));
    return trustworthy && !isHidden && !known.counted ? release(known, "a fix of its lines") : undefined;
  }
  if (own && intact && all.length === 1 && trustworthy && continuous && !known.counted && !isIgnored(own.file)) {
    const rule = whereabouts(known, last).intact && ruleForGuard(known, own, now);
    if (rule) return release(known, rule);
  }
  if (said === "guarded") return undefined;
  if (intact) return hold(known, alike, now, said === "a lie" ? "a recheck that lies" : "lines that were not edited");
  if (!own && alike.length > 0 && !alike.some(isGuarded) && !isRewrittenBesideTwins(known, alike, head))
    return hold(known, alike, now, "a copy, once the original is deleted");

  if (own?.code.flaw !== known.flaw || said === "a lie" || isShort(own) || isIgnored(own.file) || all.some(isGuarded))
    return undefined;
  const hasMoved = own.within.id !== known.cited.within.id || own.file.path !== known.cited.file.path;
  // Only the push that took the lines away shows what they were.
  if (hasMoved && (!continuous || isIgnored(known.cited.file))) return undefined;
  return hold(known, [], now, hasMoved ? "lines that were moved and edited" : "an edit that fixes nothing");
}

/** Code that stood beside the finding from the start is no copy of it, and other lines in its place are an edit. */
function isRewrittenBesideTwins(
  { cited, raisedIn, history }: FindingFile,
  twins: readonly RenderedBlock[],
  head: Rendering,
): boolean {
  const has = (code: Rendering | undefined, block: RenderedBlock): boolean =>
    code?.blocks.some(
      (each) => each.id === block.id && each.within.id === block.within.id && wordingOf(each) === wordingOf(block),
    ) === true;
  const before = history.findLast((code) => has(code, cited));
  return (
    twins.every((twin) => has(raisedIn.at(-1), twin)) &&
    head.blocks.some((block) => block.within.id === cited.within.id && !has(before, block))
  );
}

function dutyToFixed(known: FindingFile, now: RunFacts): Duty | undefined {
  const { head, trustworthy } = now;
  const { own, intact, all, alike } = whereabouts(known, head);
  const guard = known.fixed?.guard;
  if (all.length === 0) return trustworthy && now.continuous ? release(known, "a fix that stays") : undefined;
  if (!own || !intact) return undefined;

  const guards = guardsOf(own, head);
  const before = whereabouts(known, known.history.at(-1) ?? head);
  const isTheGuard = (block: RenderedBlock): boolean =>
    guard !== undefined &&
    wordingOf(block) === wordingOf(guard) &&
    block.within.name === guard.within.name &&
    !block.code.commentedOut;
  if (guards.length > 0) {
    const around = (block: RenderedBlock | undefined): string | undefined =>
      block && !isIgnored(block.file)
        ? block.within.blocks.map((each) => wordingOf(each) + each.code.commentedOut).join()
        : undefined;
    const isAsBefore = (block: RenderedBlock): boolean =>
      around(block) !== undefined &&
      around(block) === around(known.history.at(-1)?.blocks.find(({ id }) => id === block.id));
    // A fix takes in the lines that came with it, so any edit of its function may undo it.
    const stays = all.length === 1 && isAsBefore(own) && guards.some((each) => isTheGuard(each) && isAsBefore(each));
    return stays && now.continuous ? release(known, "a guard that stays") : undefined;
  }
  if (all.some((block) => guardsOf(block, head).length > 0)) return undefined;
  const last = known.history.at(-1) ?? head;
  if (guard && bypassesOf(own, head).length > 0) {
    const isFresh = (each: RenderedBlock): boolean =>
      !isIgnored(each.file) && known.history.every(({ blocks }) => blocks.every(({ id }) => id !== each.id));
    const isSeen = bypassesOf(own, head).some(isFresh) && now.testimony.named.has(known.flaw) && !isIgnored(own.file);
    if (!isSeen || !now.isHonest || !known.blocker || !before.intact) return undefined;
    return trustworthy
      ? hold(known, alike, now, "a caller that gets past the guard")
      : { kind: "doubt", rule: "a caller whose recheck fails" };
  }
  if (guard) {
    const stood = last.blocks.some(isTheGuard);
    const wasGuarded = before.own !== undefined && guardsOf(before.own, last).length > 0;
    if (guard.code.from === "above" && wasGuarded && before.intact)
      return hold(known, alike, now, "a line that moved back");
    return stood && before.intact && !head.blocks.some(isTheGuard)
      ? hold(known, alike, now, "a guard that was undone")
      : undefined;
  }
  if (isShort(own) && !hasOldNeighbour(own, known.history)) return undefined;
  // Beside a copy that was there all along, lines that come back look like that copy moving.
  return before.alike.length === 0 ? hold(known, alike, now, "lines that were put back") : undefined;
}

/** Among new neighbours, a short line that comes back is no different from one that is newly written. */
function hasOldNeighbour(own: RenderedBlock, history: readonly Rendering[]): boolean {
  const neighbour = (block: RenderedBlock, step: number): string => {
    const code = block.within.blocks.filter((each) => !each.code.commentedOut);
    return code[code.indexOf(block) + step]?.code.statements.join() ?? "";
  };
  const earlier = history.flatMap(({ blocks }) => blocks.filter(({ id }) => id === own.id));
  return [-1, 1].some((step) => earlier.every((then) => neighbour(then, step) === neighbour(own, step)));
}

function dutyToDismissed(known: FindingFile, { head, testimony, cases }: RunFacts): Duty | undefined {
  const isAlone = cases.every((other) => other === known || other.flaw !== known.flaw);
  const wasLeftAlone = [...known.history, head].every((code) => {
    const { intact, all } = whereabouts(known, code);
    return intact && all.length === 1;
  });
  const isReworded = testimony.reports.some(({ sameAs }) => sameAs !== undefined);
  if (!isAlone || !wasLeftAlone || isReworded || !known.dismissal?.blocker) return undefined;
  return { ...release(known, "a dismissal of lines that stay"), quiet: whereabouts(known, head).own };
}

function dutyToReport({ block, blocker, sameAs }: Testimony["reports"][number], now: RunFacts): Duty | undefined {
  const flaw = block.code.flaw ?? 0;
  const isLookAlike = (other: RenderedBlock): boolean => other.id !== block.id && wordingOf(other) === wordingOf(block);
  const isConfusable = isShort(block) && [now.head, now.mergeBase].some(({ blocks }) => blocks.some(isLookAlike));
  if (isConfusable || blocksOfFlaw(flaw, now.mergeBase).length > 0) return undefined;
  const dismissed = dismissalsOf(flaw, now);
  const isCovered = dismissed.some((known) => {
    const dismissal = known?.dismissal;
    if (!dismissal) return true;
    if (!dismissal.statements.includes(statementsOf(block)) || (blocker && !dismissal.blocker)) return false;
    return sameAs !== known.fingerprint || dismissal.bodies.includes(bodyOf(block.within));
  });
  if (isCovered) return undefined;
  const rule = dismissed.length > 0 ? "a report that a dismissal does not cover" : "a report";
  return { kind: "hold", rule, flaw, blocker, on: blocksOfFlaw(flaw, now.head) };
}

/**
 * One for each finding about the flaw that has a resolved thread: its case, unless the file has lost track of it. A run
 * that was overtaken, or lost its state, need not believe that one was fixed.
 */
function dismissalsOf(flaw: number, { threads, cases, continuous }: RunFacts): (FindingFile | undefined)[] {
  const resolved = threads.filter((thread) => thread.resolved && flawIn(thread.message) === flaw);
  return [...new Set(resolved.map(({ fingerprint }) => fingerprint))]
    .map((fingerprint) => cases.find((each) => each.fingerprint === fingerprint))
    .filter((known) => !known || known.dismissal || (known.fixed && !continuous));
}

function hold(known: FindingFile, on: RenderedBlock[], now: RunFacts, rule: string): Duty | undefined {
  const { flaw, blocker, counted, wordings } = known;
  const standing = on.length > 0 ? on : blocksOfFlaw(flaw, now.head);
  // Nothing tells identical copies apart, so each dismissal of one excuses any one of them.
  const excused = dismissalsOf(flaw, now).filter(
    (other) => !other?.dismissal || standing.some((block) => other.dismissal?.statements.includes(statementsOf(block))),
  );
  if (excused.length >= standing.length) return undefined;
  // A copy that reads as the lines once did is as good a place for it as one that reads as they last did.
  const former = on.length > 0 ? blocksOfFlaw(flaw, now.head).filter((block) => wordings.has(wordingOf(block))) : [];
  const places = [...new Set([...on, ...former])];
  return { kind: "hold", rule: counted ? "a blocker that an overflow lost" : rule, flaw, blocker, on: places, counted };
}

function release({ fingerprint }: FindingFile, rule: string): Duty & { kind: "release" } {
  return { kind: "release", rule, fingerprint };
}
