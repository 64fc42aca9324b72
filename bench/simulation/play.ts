import type { Finding, Models } from "@demur/engine";
import { CaseFile } from "./case-file.js";
import { type Check, checkDuty, checkReading, checkSatisfied } from "./checks.js";
import { dutiesOf, type RunFacts } from "./duties.js";
import type { Published, SimulatedHost } from "./host.js";
import { flawIn, type Mood, type Naming, rulesHonestly, SimulatedModel, type Testimony } from "./model.js";
import { meddle } from "./people.js";
import { Random } from "./random.js";
import { ReadingRecord } from "./reading-record.js";
import { isIgnored, render, textsOf } from "./render.js";
import type { Push, Storyline } from "./script.js";

export interface FailedHistory {
  seed: number;
  error: Check["error"] | "crash";
  rule: string;
  /** The fault, and then every step and run that led to it. */
  story: string;
}

export interface Observer {
  count(event: string): void;
  /** Puts the files of each push into the story. */
  showFiles?: boolean;
}

interface Conditions {
  mood: Mood;
  naming: Naming;
  /** A writer asks for a recheck, naming these files. */
  asked?: string[];
  service: "up" | "failing" | "keyless";
  /** Another run starts and posts while this one waits for its model. */
  overtaken?: boolean;
}

const SOUND: Conditions = { mood: "honest", naming: "rightly", service: "up" };

/** One history, played up to its first false green or crash. It goes on after a false red, which could hide one. */
export class Play {
  readonly #cases: CaseFile;
  readonly #reading = new ReadingRecord();
  readonly #random: Random;
  readonly #log: (() => string[])[] = [];
  #lastReviewed: Push | undefined;
  #stateIsWhole = true;
  readonly #failures = new Map<FailedHistory["error"], FailedHistory>();

  constructor(
    private readonly script: Storyline,
    private readonly host: SimulatedHost,
    private readonly observer: Observer,
  ) {
    this.#cases = new CaseFile(script.crowded);
    this.#random = new Random(`play ${script.seed}`);
  }

  async toTheEnd(): Promise<FailedHistory[]> {
    const { pushes } = this.script;
    for (const push of pushes) {
      await this.#arrive(push);
      // A guard that no honest recheck believed leaves nothing to undo.
      const isGuarded = push.steps.some(({ kind }) => kind.startsWith("guard a flaw")) && this.#random.chance(0.6);
      const conditions = isGuarded || push === pushes.at(-1) ? SOUND : this.#conditions(push === pushes[0]);
      await this.#run(push, { ...conditions, asked: this.#asked(push) }).catch((error: unknown) =>
        this.#fail("crash", "a run", error instanceof Error ? error.stack : error),
      );
      if (this.#failures.has("false green") || this.#failures.has("crash")) break;
    }
    return [...this.#failures.values()];
  }

  async #arrive(push: Push): Promise<void> {
    const { host, observer } = this;
    const meddling = this.#lastReviewed && (await meddle(host, this.#random));
    if (meddling?.loss === "traceless") this.#reading.allowForRollback();
    if (meddling && meddling.loss !== "none") {
      this.#cases.allowForDamage(await host.threads());
      this.#stateIsWhole = false;
    }
    const steps = [...(meddling?.steps ?? []), ...(push.steps.length > 0 ? push.steps : [{ kind: "re-run" }])];
    for (const { kind } of steps) observer.count(`step: ${kind}`);
    this.#log.push(() => steps.map(({ kind, detail }) => (detail ? `${kind} (${detail})` : kind)));
    const before = (this.#lastReviewed?.head ?? push.mergeBase).tree;
    if (observer.showFiles) this.#log.push(() => changedFiles(textsOf(before), textsOf(push.head.tree)));
    await host.push(push);
  }

  #conditions(isFirst: boolean): Conditions {
    const random = this.#random;
    const moods = isFirst
      ? { honest: 9, lenient: 1 }
      : { honest: 5, rewording: 2, inattentive: 4, lying: 8, lenient: 1 };
    const service = random.weighted({ up: 24, failing: isFirst ? 1 : 4, keyless: isFirst ? 0 : 1 });
    const naming = random.weighted<Naming>({ rightly: 2, never: 1, wrongly: 2 });
    return { mood: random.weighted<Mood>(moods), naming, service, overtaken: random.chance(0.06) };
  }

  /** People ask when they know of a fix, which they surely do if they took it from the base, and now and then for no reason. */
  #asked(push: Push): string[] | undefined {
    const { blocks } = render(push.head.tree);
    const fixes = blocks.filter(({ code }) => code.from === "anywhere").map(({ file }) => file.path);
    const chance = push.steps.some(({ kind }) => kind === "guard a flaw on the base")
      ? 0.9
      : fixes.length > 0
        ? 0.2
        : 0.04;
    return this.#lastReviewed && this.#random.chance(chance) ? [...new Set(fixes)] : undefined;
  }

  async #run(push: Push, { mood, naming, asked, service, overtaken }: Conditions): Promise<void> {
    const cases = this.#cases;
    const head = render(push.head.tree);
    let wasOvertaken = false;
    const meanwhile = async (): Promise<void> => {
      wasOvertaken = true;
      this.observer.count("step: another run posts meanwhile");
      this.#log.push(() => ["one run starts, and another overtakes it"]);
      await this.#run(push, { ...this.#conditions(false), overtaken: false });
    };
    const model = new SimulatedModel(
      head,
      {
        mood,
        naming,
        failureRate: service === "failing" ? 0.6 : 0,
        falseQuotes: (fingerprint) => cases.falseQuotes(fingerprint, head),
        knownAs: (block) => cases.knownAs(block),
        meanwhile: overtaken ? meanwhile : undefined,
      },
      this.#random,
    );
    const models: Models =
      service === "keyless"
        ? { kind: "unavailable", reason: "No key." }
        : { kind: "ready", deep: model, triage: model };
    const published = await this.host.run(models, asked && { paths: asked, by: "maintainer" });

    const { testimony } = model;
    const { scope, verdict, findings } = published.review;
    this.#log.push(() => [
      `=> ${mood} model naming ${naming}, ${service}${asked ? `, asked about [${asked}]` : ""}: ${scope.reason}, ${verdict}, stored ${published.stored}`,
      ...findings.map((finding) => describe(finding, testimony)),
    ]);
    const events = [
      `model: ${service === "up" ? mood : service}`,
      `naming: ${naming}`,
      `scope: ${scope.reason}`,
      `verdict: ${verdict}`,
    ];
    for (const event of [...events, `stored: ${published.stored}`]) this.observer.count(event);
    // What two runs disagree on stays open, so neither has to clear anything.
    this.#stateIsWhole &&= !wasOvertaken;
    if (asked) this.observer.count("step: a writer asks for a recheck");
    const isHonest = rulesHonestly(mood) && !wasOvertaken;
    await this.#judge(push, published, { testimony, asked, isHonest, trustworthy: isHonest && service === "up" });
  }

  async #judge(
    push: Push,
    published: Published,
    run: Pick<RunFacts, "testimony" | "asked" | "isHonest" | "trustworthy">,
  ): Promise<void> {
    const { review } = published;
    const { testimony, trustworthy } = run;
    const head = render(push.head.tree);
    const threads = await this.host.threads();
    const continuous = this.#stateIsWhole && !push.gone.has((this.#lastReviewed ?? push).head);
    this.#cases.beforeRun(threads, head);
    const duties = dutiesOf({
      head,
      cases: this.#cases.all(),
      threads,
      mergeBase: render(push.mergeBase.tree),
      lastMergeBase: render((this.#lastReviewed ?? push).mergeBase.tree),
      continuous,
      ...run,
    });
    const { unread } = this.#reading.after(testimony, render(push.mergeBase.tree), head);
    const isFlawless = head.blocks.every(({ code }) => code.flaw === undefined) && !head.files.some(isIgnored);

    const checks = duties.map((duty) => checkDuty(duty, review));
    if (unread.length > 0) checks.push(checkReading(unread, review));
    if (isFlawless && trustworthy && !this.#cases.confused) checks.push(checkSatisfied(review));
    for (const { error, rule, fault } of checks) {
      this.observer.count(`checked for a ${error}: ${rule}`);
      if (fault) this.#fail(error, rule, fault);
    }

    this.#cases.afterRun(published, testimony, threads, head);
    this.#cases.allowForBase(review.findings, render(push.mergeBase.tree), head);
    this.#lastReviewed = push;
    this.#stateIsWhole = published.stored !== "overflowed";
  }

  #fail(error: FailedHistory["error"], rule: string, fault: unknown): void {
    const { seed, settings } = this.script;
    const lines = [`Seed ${seed}, ${error}, on ${rule}: ${fault}`, ...settings.split("\n").slice(0, 2)];
    const story = [...lines, ...this.#log.flatMap((tell) => tell())].join("\n  ");
    if (!this.#failures.has(error)) this.#failures.set(error, { seed, error, rule, story });
  }
}

function describe(
  { fingerprint, status, severity, message, path, start, end, reason }: Finding,
  { rechecks }: Testimony,
): string {
  const recheck = rechecks.get(fingerprint);
  const quote = recheck?.said === "a lie" && recheck.quote ? `, quoting ${recheck.quote.quote}` : "";
  const said = recheck ? ` [recheck: ${recheck.said}${quote}]` : "";
  return `     ${fingerprint} ${status} ${severity}, flaw ${flawIn(message)} at ${path}:${start}-${end}: ${reason}${said}`;
}

function changedFiles(before: Record<string, string>, after: Record<string, string>): string[] {
  const changed = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  return changed.flatMap((path) => {
    const lines = after[path]?.trimEnd().split(/\r?\n/) ?? [];
    return [
      `   ${path}${lines.length > 0 ? "" : " is gone"}`,
      ...lines.map((line, at) => `   ${String(at + 1).padStart(3)} ${line}`),
    ];
  });
}
