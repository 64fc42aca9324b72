import { finishStatus, type Pull, type PullReview, type RunOptions, replyOn, reviewOn } from "@demur/adapters/forge";
import { DemurError, headline, renderText, shortSha, unreadWarning } from "@demur/engine";
import { annotateFindings } from "./annotations.js";
import { type Job, optionsFor } from "./job.js";
import type { Log } from "./log.js";
import { summarizeFailure, writeOutputs } from "./outputs.js";
import type { Trigger } from "./trigger.js";

/** Reviews the pull request and reports on it everywhere. Returns whether the job passes. */
export async function reviewJob(trigger: Trigger & { kind: "pull" | "command" }, job: Job): Promise<boolean> {
  const { forge, inputs, log, status } = job;
  const { number } = trigger;
  let unprivileged = false;

  async function onStart(pull: Pull): Promise<void> {
    unprivileged = job.isUnprivileged(pull);
    log.line(`Reviewing #${number} at ${shortSha(pull.head)}.`);
    // An earlier green status must not outlast a run that dies.
    await status.begin(pull.head);
  }

  const asked: Partial<RunOptions> =
    trigger.kind === "command" ? trigger.command : { commit: trigger.head, unasked: { pusher: trigger.pusher } };
  const options = { ...optionsFor(job), ...asked, publish: true, full: inputs.full || asked.full, onStart };
  const result = await reviewOn(forge, options);
  if (result.kind === "reviewed") return report(result, job, unprivileged);
  if (trigger.kind === "command" || result.passed) {
    log.line(`#${number} is closed, so it was not reviewed.`);
    return true;
  }
  log.annotate("error", `#${number} is closed, so its commit was not judged, and this job cannot pass it.`);
  return false;
}

/** Answers a reply in a finding's thread, and brings the gate up to date. Returns whether the job passes. */
export async function replyJob({ reply }: Trigger & { kind: "reply" }, job: Job): Promise<boolean> {
  const onStart = (pull: Pull): Promise<void> => job.status.watch(pull.head);
  const result = await replyOn(job.forge, { ...optionsFor(job), reply, onStart });
  if (result.kind === "reviewed") return report(result, job, false);
  job.log.line(`${result.why} Nothing was done.`);
  return true;
}

async function report(result: PullReview, job: Job, unprivileged: boolean): Promise<boolean> {
  const { forge, env, log, status } = job;
  const { review, passed, failure } = result;
  const { head } = review.scope;
  await writeOutputs(result, env);
  logOutcome(result, log);
  if (failure) {
    log.annotate("error", failure);
    await summarizeFailure(log.clean(failure), env);
  }
  if (!result.status) return passed;

  const { state, description } = result.status;
  try {
    const wasSet = await finishStatus(
      status,
      { sha: head, state, description: log.clean(description) },
      forge,
      optionsFor(job),
    );
    if (!wasSet) log.line("Another run has set the status since this one began, and its result was left standing.");
  } catch (error) {
    if (!unprivileged || !(error instanceof DemurError)) throw error;
    log.line("The commit status could not be set, as this run's token is read-only. A /demur comment sets it.");
  }
  return passed;
}

function logOutcome(result: PullReview, log: Log): void {
  const { review, passed, publication, url, warnings } = result;
  log.block(renderText(review, { color: false, width: 120 }));
  if (publication === "posted") log.line(`Posted ${url ?? "the review"}`);
  if (publication === "edited") log.line(`Updated ${url ?? "the review"}`);
  if (publication === "unchanged") log.line("Nothing has changed since the last review, so nothing was posted.");
  for (const warning of warnings) log.annotate("warning", warning);
  if (review.verdict !== "approve") {
    const lenience = review.notices.find(({ kind }) => kind === "incomplete-passes")?.text;
    const why = review.excused ? unreadWarning(review) : lenience;
    log.annotate(passed ? "warning" : "error", headline(review) + (why ? `\n${why}` : ""));
  }
  annotateFindings(result, log);
}
