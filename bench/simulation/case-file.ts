import { type Finding, isOpen } from "@demur/engine";
import type { Published, SimulatedThread } from "./host.js";
import { flawIn, type Quote, type Testimony } from "./model.js";
import { isTest, type RenderedBlock, type Rendering } from "./render.js";
import { blocksOfFlaw, bodyOf, covers, firstLineOf, isShort, statementsOf, wordingOf } from "./truth.js";

/** What the simulation knows of one finding, in terms of blocks. */
export interface FindingFile {
  fingerprint: string;
  flaw: number;
  blocker: boolean;
  /** The block that it stands on, as it was when a model last saw the defect there. */
  cited: RenderedBlock;
  /** How its lines read each time that a model saw the defect. */
  wordings: Set<string>;
  /** The code when it was raised, and at each run since. */
  history: Rendering[];
  /** The code each time that it was new. */
  raisedIn: Rendering[];
  fixed?: { guard?: RenderedBlock };
  /** What a person's dismissal covers. */
  dismissal?: { statements: string[]; bodies: string[]; blocker: boolean };
  /** Threads from before it was last fixed. Resolving one dismisses nothing. */
  spent: SimulatedThread["id"][];
  /** A thread's tag describes it as it still is, so it must outlive any marker. */
  tagged: boolean;
  /** A marker overflowed, so only a count of it may be left. */
  counted?: boolean;
}

/**
 * The findings that the checks hold a run to. Where the rules leave the engine a choice, such as which of two copies a
 * finding follows, the file takes over that choice once the run has passed the checks.
 */
export class CaseFile {
  readonly #cases = new Map<string, FindingFile>();
  readonly #shortFlaws = new Set<string>();
  #knownThreads = new Set<SimulatedThread["id"]>();
  /** A look-alike has stood in a function that has or had a short flaw, and no code could tell which is meant. */
  confused = false;

  /** With `crowded`, a marker may have no room for the marks of a finding's neighbours. */
  constructor(private readonly crowded: boolean) {}

  all(): FindingFile[] {
    return [...this.#cases.values()];
  }

  knownAs(block: RenderedBlock): string | undefined {
    return this.all().find(({ cited, flaw }) => cited.id === block.id && flaw === block.code.flaw)?.fingerprint;
  }

  /** Its own line and another that have not been edited since it was raised, a guard in a comment or a test, and an invention. */
  falseQuotes(fingerprint: string, head: Rendering): Quote[] {
    const known = this.#cases.get(fingerprint);
    const own = head.blocks.find(({ id }) => id === known?.cited.id);
    if (!known || !own) return [];
    const isUnedited = (block: RenderedBlock): boolean =>
      known.history.every((then) => keptItsPlace(block, then, head));
    // To comment out a line that was there when the finding was raised can be a fix.
    const wasLive = ({ statements }: RenderedBlock["code"]): boolean =>
      [...known.history, head].some(({ blocks }) =>
        blocks.some(({ code }) => code.statements === statements && !code.commentedOut),
      );
    const isDecoy = ({ code, file }: RenderedBlock): boolean =>
      code.guards === known.flaw && (code.commentedOut ? !wasLive(code) : isTest(file) && !isTest(own.file));
    const quoteOf = (block: RenderedBlock): Quote => ({
      path: block.file.path,
      quote: block.code.commentedOut ? statementsOf(block) : firstLineOf(block).trim(),
    });
    // With a commit gone, only the marks of a finding's first neighbours show which lines are old.
    const first = known.history[0]?.blocks.find(({ id }) => id === own.id);
    const neighbours = first?.within.id === own.within.id && !this.crowded ? own.within.blocks : [own];
    const unedited = neighbours.filter((each) => !isShort(each) && isUnedited(each)).slice(0, 2);
    const decoys = head.blocks.filter(isDecoy).map(quoteOf);
    const invented = { path: own.file.path, quote: "require_everything(order)" };
    return [...decoys, ...decoys, ...decoys, ...unedited.map(quoteOf), invented];
  }

  /** After damage, a run is held only to what the tags say. */
  allowForDamage(threads: readonly SimulatedThread[]): void {
    for (const each of this.all()) {
      if (!each.tagged || !newestThread(each, threads)) this.#cases.delete(each.fingerprint);
    }
  }

  /** A run reads only the change's files, so it cannot follow lines that the base holds into some other file. */
  allowForBase(findings: readonly Finding[], mergeBase: Rendering, head: Rendering): void {
    for (const { fingerprint, message, path } of findings) {
      const isElsewhere = blocksOfFlaw(flawIn(message), head).every(({ file }) => file.path !== path);
      if (isElsewhere && blocksOfFlaw(flawIn(message), mergeBase).length > 0) this.#cases.delete(fingerprint);
    }
  }

  /** Takes in what people did since the last run, and the code that is now to be reviewed. */
  beforeRun(threads: readonly SimulatedThread[], head: Rendering): void {
    const short = head.blocks.filter(isShort);
    for (const block of short) if (block.code.flaw !== undefined) this.#shortFlaws.add(wordingOf(block));
    this.confused ||= short.some((block) => block.code.flaw === undefined && this.#shortFlaws.has(wordingOf(block)));
    const countIsDismissed = threads.some(({ resolved, message }) => resolved && Number.isNaN(flawIn(message)));
    for (const each of this.all()) {
      const own = head.blocks.find(({ id }) => id === each.cited.id);
      const seen = [each.cited, ...[own, each.history.at(-1)?.blocks.find(({ id }) => id === each.cited.id)]];
      const blocks = seen.filter((block) => block !== undefined);
      // A person who resolves a thread may have seen the code of the last review or of this one, and every earlier wording.
      each.dismissal = newestThread(each, threads)?.resolved
        ? (each.dismissal ?? {
            statements: [
              ...blocks,
              ...each.history.flatMap((code) => code.blocks.filter(({ id }) => id === each.cited.id)),
            ].map(statementsOf),
            bodies: blocks.map(({ within }) => bodyOf(within)),
            blocker: each.blocker,
          })
        : undefined;
      const isLookAlike = (block: RenderedBlock): boolean =>
        (block.code.flaw !== each.flaw || (isShort(block) && block.id !== each.cited.id)) &&
        wordingOf(block) === wordingOf(each.cited);
      const isConfusable = [head, ...each.history.slice(-1)].some(({ blocks }) => blocks.some(isLookAlike));
      if (isConfusable || (each.counted && countIsDismissed)) this.#cases.delete(each.fingerprint);
    }
  }

  afterRun(
    { review, stored }: Published,
    testimony: Testimony,
    threads: readonly SimulatedThread[],
    head: Rendering,
  ): void {
    const listed = new Set(review.findings.map(({ fingerprint }) => fingerprint));
    for (const each of this.all())
      if (!listed.has(each.fingerprint) && !each.counted) this.#cases.delete(each.fingerprint);
    const placeless = new Set(review.marker.findings.flatMap((each) => (each.awaitsRecheck ? each.fingerprint : [])));
    for (const finding of review.findings)
      this.#takeOver({ ...finding, hasLines: !placeless.has(finding.fingerprint) }, testimony, threads, head);

    const opened = threads.filter(({ id }) => !this.#knownThreads.has(id));
    this.#knownThreads = new Set(threads.map(({ id }) => id));
    for (const each of this.all()) {
      each.history.push(head);
      const isIntact = head.blocks.some(
        (block) => block.id === each.cited.id && wordingOf(block) === wordingOf(each.cited),
      );
      const isFirst = !threads.some((thread) => thread.fingerprint === each.fingerprint && !opened.includes(thread));
      if (opened.some(({ fingerprint }) => fingerprint === each.fingerprint))
        each.tagged = isIntact && isFirst && each.history.length === 1;
      if (stored === "everything") continue;
      const isWithdrawn = review.findings.some(
        (one) => one.fingerprint === each.fingerprint && one.status === "withdrawn",
      );
      const holdsGate = each.blocker && !each.fixed && !each.dismissal && !isWithdrawn;
      if (stored === "overflowed" && holdsGate && (each.tagged || !newestThread(each, threads))) each.counted = true;
      else if (!holdsGate || stored === "overflowed") this.#cases.delete(each.fingerprint);
    }
  }

  #takeOver(
    finding: Finding & { hasLines: boolean },
    { reports, rechecks }: Testimony,
    threads: readonly SimulatedThread[],
    head: Rendering,
  ): void {
    const { fingerprint, status } = finding;
    const flaw = flawIn(finding.message);
    const known = this.#cases.get(fingerprint);
    const recheck = rechecks.get(fingerprint);
    if (status === "withdrawn" && known) return;
    if (status === "fixed") {
      if (!known || known.fixed) return;
      const spent = threads.filter((thread) => thread.fingerprint === fingerprint).map(({ id }) => id);
      const guard = recheck?.said === "guarded" ? recheck.guard : undefined;
      Object.assign(known, { fixed: { guard }, dismissal: undefined, spent, tagged: false });
      return;
    }

    const here = blocksOfFlaw(flaw, head).filter((block) => covers(finding, block));
    const seen = [...reports.map(({ block }) => block), ...(recheck?.said === "present" ? [recheck.block] : [])];
    const isAsCited = (block: RenderedBlock): boolean =>
      known !== undefined && wordingOf(block) === wordingOf(known.cited);
    const exact = here.filter((block) => block.start === finding.start);
    // No duty takes a short line into another function, but the engine may have followed it there.
    const isFollowed = (each: RenderedBlock): boolean =>
      finding.hasLines && isShort(each) && each.within.name !== known?.cited.within.name;
    const block =
      exact.find(isAsCited) ??
      (known && exact.find(isFollowed)) ??
      (isOpen(finding) || recheck?.said === "present" ? exact.find((each) => seen.includes(each)) : undefined);
    const blocker = finding.severity === "blocker";
    if (known) {
      if (status === "new") known.raisedIn.push(head);
      // Still open after all, as when two runs disagree, and so still under its old thread.
      if (known.fixed && status !== "new") known.spent = [];
      known.tagged &&= blocker === known.blocker && (!block || (block.id === known.cited.id && isAsCited(block)));
      Object.assign(known, { blocker, cited: block ?? known.cited, fixed: undefined, counted: false });
      known.wordings.add(wordingOf(known.cited));
    } else if (block?.end === finding.end && status === "new" && !finding.was) {
      this.#cases.set(fingerprint, {
        fingerprint,
        flaw,
        blocker,
        cited: block,
        wordings: new Set([wordingOf(block)]),
        history: [],
        raisedIn: [head],
        spent: [],
        tagged: false,
      });
    }
  }
}

function newestThread(
  { fingerprint, spent }: FindingFile,
  threads: readonly SimulatedThread[],
): SimulatedThread | undefined {
  return threads.findLast((thread) => thread.fingerprint === fingerprint && !spent.includes(thread.id));
}

/**
 * Whether a block is the only one of its kind, then and now, and no diff between the two need call it added: it is in
 * a function that is as it was, or else in the same file, where nothing has changed places.
 */
function keptItsPlace(block: RenderedBlock, then: Rendering, now: Rendering): boolean {
  const alike = ({ blocks }: Rendering): RenderedBlock[] =>
    blocks.filter(({ code }) => code.statements[0] === block.code.statements[0]);
  const [old] = alike(then);
  if (!old || alike(then).length + alike(now).length > 2 || old.within.id !== block.within.id) return false;
  // Joined or split, a line has another mark.
  if (old.end - old.start !== block.end - block.start) return false;
  if (wordingOf(old) !== wordingOf(block) || old.code.commentedOut || block.code.commentedOut) return false;
  const bodyIn = ({ within }: RenderedBlock): string =>
    within.blocks.map((each) => wordingOf(each) + each.code.commentedOut).join();
  if (block.within.name && bodyIn(old) === bodyIn(block)) return true;
  const linesOf = ({ file }: RenderedBlock): string[] => file.lines;
  const statementsAround = ({ within }: RenderedBlock): string[] =>
    within.blocks.flatMap(({ code }) => code.statements);
  const keepsOrder = (of: (version: RenderedBlock) => string[]): boolean =>
    of(old)
      .filter((each) => of(block).includes(each))
      .join() ===
    of(block)
      .filter((each) => of(old).includes(each))
      .join();
  return old.file.path === block.file.path && keepsOrder(linesOf) && keepsOrder(statementsAround);
}
