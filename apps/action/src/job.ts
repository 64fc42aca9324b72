import { type Forge, NO_STATUS, type RunOptions, type StatusReporter } from "@demur/adapters/forge";
import { formatUsd, type Progress } from "@demur/engine";
import type { JobHost } from "./host.js";
import type { Env, Inputs } from "./inputs.js";
import type { Log } from "./log.js";

export interface Job extends Pick<JobHost, "isUnprivileged"> {
  forge: Forge;
  env: Env;
  signal: AbortSignal;
  inputs: Inputs;
  log: Log;
  status: StatusReporter;
}

export function optionsFor({ env, signal, inputs, log, status, isUnprivileged }: Job): Omit<RunOptions, "publish"> {
  return {
    env,
    signal,
    overrides: inputs.overrides,
    root: env.GITHUB_WORKSPACE,
    tempDir: env.RUNNER_TEMP,
    setsStatus: status !== NO_STATUS,
    isUnprivileged,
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
