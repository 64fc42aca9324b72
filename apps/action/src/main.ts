import { NO_STATUS, statusReporter } from "@demur/adapters/forge";
import { DemurError } from "@demur/engine";
import { hostOf } from "./host.js";
import { type Env, readInputs } from "./inputs.js";
import type { Job } from "./job.js";
import { createLog } from "./log.js";
import { summarizeFailure } from "./outputs.js";
import { queueJob } from "./queue-job.js";
import { replyJob, reviewJob } from "./review-job.js";
import { readTrigger, type Trigger } from "./trigger.js";

/** Runs the Action, and returns whether the step succeeds. */
export async function main(env: Env, signal: AbortSignal): Promise<boolean> {
  const log = createLog();
  let status = NO_STATUS;
  try {
    const trigger = await readTrigger(env);
    if (trigger.kind === "nothing") {
      log.line(trigger.why);
      return true;
    }
    const inputs = readInputs(env);
    const { token, open, runUrl, needsStatus, isUnprivileged } = hostOf(env, inputs.token);
    // The second is the form in which git sends it.
    log.hide([token, Buffer.from(`x-access-token:${token}`).toString("base64")]);
    const forge = open(trigger.number, signal);

    // The job of a comment does not count for the pull request. Only a status can carry its verdict there.
    if (forge.statuses && (trigger.kind !== "pull" || inputs.status || needsStatus)) {
      status = statusReporter(forge.statuses, { runUrl, expectedHead: "head" in trigger ? trigger.head : undefined });
    }
    const job: Job = { forge, env, signal, inputs, log, status, isUnprivileged };

    switch (trigger.kind) {
      case "merge-group":
        return await queueJob(trigger, job);
      case "pull":
        return await reviewJob(trigger, job);
      case "reply":
        return await replyJob(trigger, job);
      default:
        return await obey(trigger, job);
    }
  } catch (error) {
    const message = log.clean(signal.aborted ? "The run was cancelled before it finished." : describe(error));
    log.annotate("error", message);
    await Promise.allSettled([status.abandon(message.split("\n", 1).join()), summarizeFailure(message, env)]);
    return false;
  }
}

async function obey(trigger: Trigger & { kind: "command" | "help" }, job: Job): Promise<boolean> {
  const { forge, log } = job;
  if (!(await forge.isWriter(trigger.login))) {
    log.line(`${trigger.login} has no write access that demur can see, so the comment does nothing.`);
    return true;
  }
  await forge.acknowledge?.(trigger).catch((error) => {
    if (!(error instanceof DemurError)) throw error;
    log.annotate("warning", error.message);
  });
  return trigger.kind === "help" || reviewJob(trigger, job);
}

function describe(error: unknown): string {
  if (error instanceof DemurError) return error.message;
  return `The run failed unexpectedly: ${error instanceof Error ? error.message : String(error)}\nRun it again, and report this if it recurs.`;
}
