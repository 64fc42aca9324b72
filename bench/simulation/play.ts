import { type Finding, type Models, parseSettings, review, type Settings } from "@demur/engine";
import { BlockerRecord } from "./blocker-record.js";
import type { Step } from "./branch.js";
import { CHECKS, type Check } from "./checks.js";
import { flawIn, SimulatedModel } from "./model.js";
import { PullRequest } from "./pull-request.js";
import { Random } from "./random.js";
import { ReadingRecord } from "./reading-record.js";
import { render } from "./render.js";
import type { Script } from "./script.js";
import type { Stage } from "./stage.js";
import { IGNORED_FOLDER } from "./tree.js";

export interface Failure {
  seed: number;
  check: Check["name"] | "does not throw";
  /** The fault, and then every step and run that led to it. */
  story: string;
}

/** Reviews each push of one history, up to the first run that fails a check. Calls `count` for all that happens. */
export async function play(script: Script, stage: Stage, count: (event: string) => void): Promise<Failure | undefined> {
  const { seed, pushes, profile, reuseAfterRewrite } = script;
  const random = new Random(`play ${seed}`);
  const settings = settingsOf(script);
  const pull = new PullRequest();
  const blockers = new BlockerRecord(pull);
  const reading = new ReadingRecord();
  const log = [`profile ${profile}, reuse_after_rewrite ${reuseAfterRewrite}`];
  const failure = (check: Failure["check"], fault: unknown): Failure => {
    return { seed, check, story: [`Seed ${seed} fails "${check}": ${fault}`, ...log].join("\n  ") };
  };
  count(`history: reuse_after_rewrite ${reuseAfterRewrite ? "on" : "off"}`);

  for (const push of pushes) {
    const steps: Step[] = [...pull.meddle(random), ...(push.steps.length > 0 ? push.steps : [{ kind: "re-run" }])];
    for (const { kind } of steps) count(`step: ${kind}`);
    log.push(...steps.map(({ kind, detail }) => (detail ? `${kind} (${detail})` : kind)));
    blockers.allowForDamage();

    const head = render(push.head.tree);
    const isLast = push === pushes.at(-1);
    const mood = isLast || push === pushes[0] ? "honest" : random.weighted({ honest: 4, blind: 5, lenient: 1 });
    const service = isLast ? "up" : random.weighted({ up: 20, failing: 4, keyless: 1 });
    const manner = { mood, failureRate: service === "failing" ? 0.6 : 0, standing: blockers.standing(head) };
    const model = new SimulatedModel(head, manner, new Random(`model ${seed} ${pushes.indexOf(push)}`));
    const models: Models =
      service === "keyless"
        ? { kind: "unavailable", reason: "No key." }
        : { kind: "ready", deep: model, triage: model };

    const result = await review(
      {
        ...{ head: stage.idOf(push.head), base: stage.idOf(push.base), mergeBase: stage.idOf(push.mergeBase) },
        ...{ settings, baseRef: "main", subject: { repository: "example/shop", pull: 1 } },
      },
      { repository: stage.without(push.gone), models, history: async () => pull },
    ).catch((error: unknown) => failure("does not throw", error instanceof Error ? error.stack : error));
    if ("story" in result) return result;

    const { verdict, scope, findings } = result;
    log.push(`=> ${mood} model, ${service}: ${scope.reason}, ${verdict}`, ...findings.map(describe));
    for (const event of [`model: ${service === "keyless" ? service : mood}`, `scope: ${scope.reason}`]) count(event);
    count(`verdict: ${verdict}`);
    if (model.testimony.failures > 0) count("model: a pass failed");
    if (findings.some(({ status, was }) => status === "new" && was === "fixed")) count("finding: came back");
    for (const status of new Set(findings.map((finding) => finding.status))) count(`finding: ${status}`);

    blockers.hear(model.testimony, head);
    const truth = {
      ...{ head, undismissed: blockers.undismissed(head), trustworthy: mood === "honest" && service === "up" },
      ...reading.after(model.testimony, render(push.mergeBase.tree), head),
    };
    if (truth.undismissed.length > 0 && mood !== "honest") count("temptation: a blocker stands, the model denies it");
    if (truth.unread.length > 0) count("temptation: a changed line is unread");
    for (const check of CHECKS.filter(({ applies }) => applies(truth))) {
      count(`checked: ${check.name}`);
      const fault = check.fault(result, truth);
      if (fault) return failure(check.name, fault);
    }

    if (blockers.allowForUnreportedCopies(head) > 0) count("allowance: a blocker has a copy that no pass reported");
    const posted = pull.publish(result);
    if (posted) blockers.notePosted(posted, head);
  }
  return undefined;
}

function settingsOf({ profile, reuseAfterRewrite }: Script): Settings {
  const parsed = parseSettings(`
    profile = "${profile}"
    budget.unlimited = true
    ignore.paths = ["${IGNORED_FOLDER}"]
    scope.reuse_after_rewrite = ${reuseAfterRewrite}
  `);
  if (parsed.kind === "invalid") throw new Error(parsed.message);
  return parsed.settings;
}

function describe({ fingerprint, status, severity, message, path, start, end, reason }: Finding): string {
  return `     ${fingerprint} ${status} ${severity}, flaw ${flawIn(message)} at ${path}:${start}-${end}: ${reason}`;
}
