import type { PassSpend } from "@demur/marker";
import { capOf } from "./budget/cap.js";
import { Deadline } from "./calls/deadline.js";
import { type Forecast, forecast } from "./calls/forecast.js";
import { outcomeNotices, spendOf } from "./calls/outcome.js";
import { listedWindow } from "./calls/request.js";
import { PassRunner } from "./calls/runner.js";
import { Servers } from "./calls/servers.js";
import { allowlistOf } from "./change/disclosure.js";
import { DemurError } from "./errors.js";
import { type ExplainedDismissal, teachable, type Unsent } from "./learning/dismissals.js";
import { type DroppedRule, sifted } from "./learning/rules.js";
import { citedIn, type LearntRule, withRules } from "./learning/rules-file.js";
import type { Notice } from "./notices.js";
import { openRun } from "./opening.js";
import { type LearnPass, planLearning } from "./passes/learn/plan.js";
import { openPromptSources, type PromptSources } from "./passes/prompt-sources.js";
import type { Ports } from "./ports.js";
import { wordedNotices } from "./reports/notices.js";
import type { ReviewRequest } from "./request.js";
import { maskedAlone } from "./secrets/masker.js";

/** `base` is the commit whose guidelines and attributes apply. */
export interface LearnRequest extends Pick<ReviewRequest, "settings" | "base" | "secrets" | "privatePaths" | "today"> {
  /** Newest first. */
  dismissals: readonly ExplainedDismissal[];
}

type LearnPorts = Omit<Ports, "history" | "issues">;

interface Selection {
  /** The dismissals for the model, with the secrets in their reasons masked. */
  sent: ExplainedDismissal[];
  unsent: Unsent;
  notices: string[];
}

export interface Learning extends Selection {
  rules: LearntRule[];
  dropped: DroppedRule[];
  /** Those of `sent` whose pass failed. While there are any, `rules` is not the whole answer. */
  unread: ExplainedDismissal[];
  spend: { runUsd: number; passes: PassSpend[] };
}

export type LearningEstimate = Selection & Forecast;

/** Proposes the rules that the guidelines lack, within one pull request's budget. It writes nothing. */
export async function learn(request: LearnRequest, ports: LearnPorts): Promise<Learning> {
  const { models, onProgress, signal } = ports;
  const { sent, unsent, sources, passes, availableUsd } = await prepare(request, ports);
  if (passes.length === 0) {
    return { sent, unsent, rules: [], dropped: [], unread: [], spend: { runUsd: 0, passes: [] }, notices: [] };
  }
  if (models.kind === "unavailable") throw new DemurError(models.reason);
  if (models.kind === "none") throw new DemurError(NO_MODEL);

  const servers = new Servers(new Deadline(request.settings.limits.minutes, signal));
  const runner = new PassRunner({ models, sources, servers, onProgress }, availableUsd);
  runner.announce(passes.length);
  const outcomes = await runner.submit(passes);
  signal?.throwIfAborted();

  const proposed: LearntRule[] = [];
  for (const { pass, answers } of outcomes) {
    for (const { match, instruction, sources: ids } of answers.at(-1)?.items ?? []) {
      const cited = new Set(ids.map((id) => id.toLowerCase()));
      proposed.push({
        match: match.map(sources.masker.mask),
        instruction: sources.masker.mask(await maskedAlone(instruction)).trim(),
        sources: pass.dismissals.filter(({ finding }) => cited.has(finding.fingerprint)),
      });
    }
  }
  const { rules, dropped } = sifted(proposed, sources.briefing.guidelines);
  return {
    ...{ sent, unsent, rules, dropped },
    unread: outcomes.flatMap(({ pass, failure }) => (failure ? pass.dismissals : [])),
    spend: spendOf(outcomes),
    notices: worded([...outcomeNotices(outcomes, models), ...overfullNotices(rules, sources)], sources),
  };
}

/** What `learn` would send, and its cost. No model is called. */
export async function estimateLearning(request: LearnRequest, ports: LearnPorts): Promise<LearningEstimate> {
  const { sent, unsent, sources, passes, availableUsd } = await prepare(request, ports);
  const foreseen = await forecast(passes, ports.models, sources, availableUsd);
  return { sent, unsent, ...foreseen, notices: worded(foreseen.notices, sources) };
}

const NO_MODEL = 'No model is configured, so no rule can be learnt.\nPass --model PROVIDER/NAME, or run "demur init".';

/** Opens a run over no change and without retrieval, so that guidelines are read and secrets hidden as for a review. */
async function prepare(
  { dismissals, ...asked }: LearnRequest,
  given: LearnPorts,
): Promise<Omit<Selection, "notices"> & { sources: PromptSources; passes: LearnPass[]; availableUsd: number }> {
  const { base, settings: written } = asked;
  const settings = { ...written, retrieval: { ...written.retrieval, enabled: false } };
  const { request, ports, change } = await openRun({ ...asked, settings, head: base, mergeBase: base }, given);
  const { allows: mayShow } = await allowlistOf(request, ports.repository);
  const otherPaths = dismissals.map(({ finding }) => finding.path).filter(mayShow);
  const window = ports.models.kind === "ready" ? listedWindow(ports.models.deep) : Number.POSITIVE_INFINITY;
  const sources = await openPromptSources(request, ports, window, change, { otherPaths });

  const isCited = citedIn(sources.briefing.guidelines.all.map(({ text }) => text));
  const { sent: chosen, unsent } = teachable(dismissals, { mayShow, isCited });
  const sent: ExplainedDismissal[] = [];
  for (const each of chosen) sent.push({ ...each, reason: sources.masker.mask(await maskedAlone(each.reason)) });
  const availableUsd = capOf(settings.budget, undefined) ?? Number.POSITIVE_INFINITY;
  return { sent, unsent, sources, passes: planLearning(sent, sources), availableUsd };
}

/** A review cuts the guidelines that it has no room for. */
function overfullNotices(rules: readonly LearntRule[], { briefing, allowance }: PromptSources): Notice[] {
  const uncited = rules.map((rule) => ({ ...rule, sources: [] }));
  const bytesFor = ({ finding }: ExplainedDismissal): number =>
    briefing.guidelines.applyingTo([finding.path]).reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
  const bytes =
    Buffer.byteLength(withRules("", uncited)) + Math.max(...rules.flatMap(({ sources }) => sources.map(bytesFor)));
  return bytes > allowance.guidelines ? [{ kind: "guidelines-overfull", bytes, maxBytes: allowance.guidelines }] : [];
}

function worded(notices: readonly Notice[], { briefing, masker }: PromptSources): string[] {
  return wordedNotices([...briefing.notices(), ...notices], { debts: [] }, masker).map(({ text }) => text);
}
