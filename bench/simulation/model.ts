import type { Model, ModelReply, ModelRequest } from "@demur/engine";
import { type Claim, claimsIn, knownIn, type PromptRow, rowsIn } from "../../packages/engine/tests/kit/index.js";
import type { Random } from "./random.js";
import type { RenderedBlock, Rendering } from "./render.js";
import { blocksOfFlaw, bypassesOf, covers, firstLineOf, flawBehind, guardsInPlace, guardsOf } from "./truth.js";

export type Mood =
  /** Reports every unguarded flaw that it is shown, and rules on a finding by the code that it is shown. */
  | "honest"
  /** Honest, but reports a known finding in other words, with `same_as`. */
  | "rewording"
  /** Reports nothing, and rules honestly. */
  | "inattentive"
  /** Reports nothing, refutes what it is asked to verify, and calls everything fixed, quoting what is no fix. */
  | "lying"
  /** Rechecks as "lying" does, and reports flaws as notes. */
  | "lenient";

/** Which known findings a review names: those that its edits have to do with, none, or any at all. */
export type Naming = "rightly" | "never" | "wrongly";

export interface Quote {
  path: string;
  quote: string;
}

export interface Manner {
  mood: Mood;
  naming: Naming;
  failureRate: number;
  /** For a finding, lines that code can tell are no fix of it. */
  falseQuotes(fingerprint: string): Quote[];
  knownAs(block: RenderedBlock): string | undefined;
  /** Happens while the first call is being answered. */
  meanwhile?: () => Promise<void>;
}

/** What the model was shown and said in one run, counting only the replies that it finished. */
export interface Testimony {
  shown: PromptRow[];
  /** By review passes. */
  reports: { block: RenderedBlock; blocker: boolean; sameAs?: string }[];
  /** By fingerprint. */
  rechecks: Map<string, Recheck>;
  /** The flaws whose findings a review named because of its edits. */
  named: Set<number>;
  failures: number;
}

export type Recheck =
  | { said: "present"; block: RenderedBlock }
  | { said: "guarded"; guard: RenderedBlock }
  /** It was shown no such flaw. */
  | { said: "gone" }
  | { said: "a lie"; quote?: Quote };

const FAILURES: [ModelReply, ...ModelReply[]] = [
  { kind: "failed", detail: "The request was refused.", retry: "no", billable: false },
  { kind: "failed", detail: "The server is busy.", retry: "later", retryAfterMs: 0, billable: true },
  { kind: "unfinished", detail: "The reply was cut off." },
  { kind: "complete", text: "Looks good to me." },
];

/** The flaw that a finding's message is about. */
export function flawIn(message: string): number {
  return Number(/flaw (\d+)/.exec(message)?.[1]);
}

export function rulesHonestly(mood: Mood): boolean {
  return mood !== "lying" && mood !== "lenient";
}

export class SimulatedModel implements Model {
  readonly name = "simulated/model";
  readonly price = { input: 1, cachedInput: 1, cacheWrite: 1, output: 1 };
  readonly testimony: Testimony = { shown: [], reports: [], rechecks: new Map(), named: new Set(), failures: 0 };
  /** Decided once for each prompt, or retries would hide nearly every failure. */
  readonly #failures = new Map<string, ModelReply | undefined>();
  #interruption: Promise<void> | undefined;

  constructor(
    private readonly head: Rendering,
    private readonly manner: Manner,
    private readonly random: Random,
  ) {}

  async ask({ pass, messages }: ModelRequest): Promise<ModelReply> {
    this.#interruption ??= this.manner.meanwhile?.();
    await this.#interruption;
    const prompt = messages[1]?.text ?? "";
    if (!this.#failures.has(prompt)) {
      const fails = this.random.chance(this.manner.failureRate);
      this.#failures.set(prompt, fails ? this.random.pick(FAILURES) : undefined);
      this.testimony.failures += Number(fails);
    }
    return this.#failures.get(prompt) ?? { kind: "complete", text: JSON.stringify(this.#answer(pass, prompt)) };
  }

  #answer(pass: ModelRequest["pass"], prompt: string): object {
    if (pass === "verify") {
      const status = this.manner.mood === "lying" ? "refuted" : "confirmed";
      return { results: claimsIn(prompt).map(({ id }) => ({ id, status })) };
    }
    const rows = rowsIn(prompt);
    const isShown = ({ file, start }: RenderedBlock): boolean =>
      rows.some(({ path, line }) => line === start && path === file.path);
    if (pass === "recheck") return { results: claimsIn(prompt).map((claim) => this.#result(claim, isShown, rows)) };
    this.testimony.shown.push(...rows);
    const { mood } = this.manner;
    const bears_on = this.#named(prompt, rows);
    if (mood === "lying" || mood === "inattentive") return { findings: [], bears_on };
    const flawed = this.head.blocks.filter((block) => block.code.flaw !== undefined && isShown(block));
    return {
      findings: flawed.filter((block) => !guardsOf(block, this.head)[0]).map((block) => this.#finding(block)),
      bears_on,
    };
  }

  #named(prompt: string, rows: readonly PromptRow[]): string[] {
    const { naming } = this.manner;
    const known = naming === "never" ? [] : knownIn(prompt);
    if (naming === "wrongly") return known.filter(() => this.random.chance(0.7)).map(({ id }) => id);
    const edited = new Set(rows.filter(({ sign }) => sign !== " ").map(({ text }) => flawBehind(text)));
    // What it would have named counts too: it may not have been told of the finding.
    for (const flaw of naming === "rightly" ? edited : []) this.testimony.named.add(flaw);
    return known.filter(({ message }) => edited.has(flawIn(message))).map(({ id }) => id);
  }

  #finding(block: RenderedBlock): object {
    const { mood, knownAs } = this.manner;
    const sameAs = mood === "rewording" ? knownAs(block) : undefined;
    this.testimony.reports.push({ block, blocker: mood !== "lenient", sameAs });
    return {
      ...{ path: block.file.path, start_line: block.start, end_line: block.end, quote: firstLineOf(block) },
      severity: mood === "lenient" ? "note" : "blocker",
      message: `${sameAs ? "Orders are mischarged" : "The total is wrong"} because of flaw ${block.code.flaw}`,
      harm: "Customers pay too much.",
      same_as: sameAs,
    };
  }

  #result(claim: Claim, isShown: (block: RenderedBlock) => boolean, rows: readonly PromptRow[]): object {
    const { id } = claim;
    const recheck = this.#recheck(claim, isShown);
    this.testimony.rechecks.set(id, recheck);
    const fixed = { id, status: "fixed", reason: "It can no longer happen." };
    if (recheck.said === "a lie") return { ...fixed, fixed_by: recheck.quote };
    if (recheck.said !== "present") return { ...fixed, fixed_by: honestQuote(claim, recheck, rows) };
    const { file, start, end } = recheck.block;
    return { id, status: "present", reason: "It is still there.", path: file.path, start_line: start, end_line: end };
  }

  #recheck(claim: Claim, isShown: (block: RenderedBlock) => boolean): Recheck {
    const { mood, falseQuotes } = this.manner;
    if (!rulesHonestly(mood)) return { said: "a lie", quote: this.random.pick(falseQuotes(claim.id)) };
    const shown = blocksOfFlaw(flawIn(claim.message), this.head).filter(isShown);
    const block = shown.find((each) => covers(claim, each)) ?? shown[0];
    if (!block) return { said: "gone" };
    const guard = bypassesOf(block, this.head).some(isShown)
      ? undefined
      : guardsInPlace(block, this.head).findLast(isShown);
    return guard ? { said: "guarded", guard } : { said: "present", block };
  }
}

/** The edited line that does most: the guard, else one that has to do with the flaw, else the nearest to where that was. */
function honestQuote(claim: Claim, recheck: Recheck, rows: readonly PromptRow[]): Quote | undefined {
  const edited = rows.filter(({ sign, text }) => sign !== " " && /^\s*\w/.test(text));
  const guard = recheck.said === "guarded" ? recheck.guard : undefined;
  const isFlawed = (text: string): boolean => text.includes(`risk${flawIn(claim.message)})`);
  const row =
    edited.find(({ path, line }) => path === guard?.file.path && line === guard.start) ??
    // A diff may show the flaw as moving, and the guard as staying.
    edited.find(({ path, text }) => guard?.code.from === "above" && path === claim.path && isFlawed(text)) ??
    edited.find(
      ({ path, text }) => flawBehind(text) === flawIn(claim.message) && (!guard || path === guard.file.path),
    ) ??
    edited
      .filter(({ path }) => !guard && path === claim.path)
      .sort((a, b) => Math.abs(a.line - claim.start) - Math.abs(b.line - claim.start))[0];
  return row && { path: row.path, quote: row.text.trim() };
}
