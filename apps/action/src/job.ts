import type { GitHubAccess, PullReviewOptions } from "@demur/adapters/github";
import { formatUsd, type Progress } from "@demur/engine";
import type { Inputs } from "./inputs.js";
import type { Log } from "./log.js";
import { isUnprivileged } from "./privilege.js";
import { NO_STATUS, type StatusReporter } from "./status-reporter.js";

export interface Job {
  access: GitHubAccess;
  inputs: Inputs;
  log: Log;
  status: StatusReporter;
}

export function optionsFor(number: number, { access, inputs, log, status }: Job): Omit<PullReviewOptions, "publish"> {
  const { env } = access;
  return {
    ...access,
    number,
    overrides: inputs.overrides,
    root: env.GITHUB_WORKSPACE,
    tempDir: env.RUNNER_TEMP,
    setsStatus: status !== NO_STATUS,
    isUnprivileged: (pull) => isUnprivileged(pull, env),
    onSecrets: log.hide,
    onProgress: (event) => logProgress(event, log),
  };
}

function logProgress(event: Progress, log: Log): void {
  if (event.kind === "planned") log.line(`Passes planned: ${event.passes}.`);
  if (event.kind === "waiting") log.line(`${event.pass} waits ${Math.ceil(event.ms / 1000)} s: ${event.reason}`);
  if (event.kind !== "finished") return;
  const ending = event.failure ? `failed: ${event.failure}` : "finished";
  log.line(`${event.pass} ${ending} (${formatUsd(event.runUsd)} so far)`);
}
