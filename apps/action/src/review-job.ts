import { type Access, type Pull, type PullReview, reviewPullRequest } from "@demur/adapters/github";
import { DemurError, formatUsd, headline, type Progress, renderText } from "@demur/engine";
import { annotateFindings } from "./annotations.js";
import type { Command } from "./command.js";
import type { Inputs } from "./inputs.js";
import type { Log } from "./log.js";
import { writeOutputs } from "./outputs.js";
import { isUnprivileged } from "./privilege.js";
import type { StatusReporter } from "./status-reporter.js";

export interface Job {
  access: Access;
  inputs: Inputs;
  log: Log;
  status: StatusReporter;
}

/** Reviews the pull request and reports on it everywhere. Returns whether the check passes. */
export async function reviewJob(number: number, command: Command, job: Job): Promise<boolean> {
  const { access, inputs, log, status } = job;
  const { env } = access;
  let unprivileged = false;

  async function onStart(pull: Pull): Promise<void> {
    unprivileged = isUnprivileged(pull, env);
    log.line(`Reviewing #${number} at ${pull.head.slice(0, 7)}.`);
    // An earlier green status must not outlast a run that dies. A refusal will be reported with the final status.
    await status.set(pull.head, "pending", "Reviewing").catch(onlyIfUnexpected);
  }

  const result = await reviewPullRequest({
    ...access,
    ...command,
    number,
    publish: true,
    full: inputs.full || command.full,
    overrides: inputs.overrides,
    root: env.GITHUB_WORKSPACE,
    tempDir: env.RUNNER_TEMP,
    isUnprivileged: (pull) => isUnprivileged(pull, env),
    onStart,
    onSecrets: log.hide,
    onProgress: (event) => logProgress(event, log),
  });
  if (result.kind === "closed") {
    log.line(`#${number} is closed, so it was not reviewed.`);
    return true;
  }

  const { review, passed, failure } = result;
  await writeOutputs(result, env);
  logOutcome(result, log);
  if (failure) throw new DemurError(failure);
  try {
    await status.set(review.scope.head, passed ? "success" : "failure", headline(review));
  } catch (error) {
    if (!unprivileged) throw error;
    onlyIfUnexpected(error);
    log.line("The commit status could not be set, as this run's token is read-only. A /demur comment sets it.");
  }
  return passed;
}

function onlyIfUnexpected(error: unknown): void {
  if (!(error instanceof DemurError)) throw error;
}

function logProgress(event: Progress, log: Log): void {
  if (event.kind === "planned") log.line(`Passes planned: ${event.passes}.`);
  if (event.kind === "waiting") log.line(`${event.pass} waits ${Math.ceil(event.ms / 1000)} s: ${event.reason}`);
  if (event.kind !== "finished") return;
  const ending = event.failure ? `failed: ${event.failure}` : "finished";
  log.line(`${event.pass} ${ending} (${formatUsd(event.runUsd)} so far)`);
}

function logOutcome(result: PullReview, log: Log): void {
  const { review, passed, publication, url, warnings } = result;
  log.block(renderText(review, { color: false, width: 120 }));
  if (publication === "posted") log.line(`Posted ${url ?? "the review"}`);
  if (publication === "unchanged") log.line("Nothing has changed since the last review, so nothing was posted.");
  for (const warning of warnings) log.annotate("warning", warning);
  if (review.verdict !== "approve") {
    if (passed) log.annotate("warning", `${headline(review)}\nThe [gate] settings let an incomplete review pass.`);
    else log.annotate("error", headline(review));
  }
  annotateFindings(result, log);
}
