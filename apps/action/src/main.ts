import { acknowledgeComment, type GitHubAccess, hasWriteAccess, hostFrom } from "@demur/adapters/github";
import { DemurError } from "@demur/engine";
import { type Env, readInputs } from "./inputs.js";
import type { Job } from "./job.js";
import { createLog } from "./log.js";
import { summarizeFailure } from "./outputs.js";
import { queueJob } from "./queue-job.js";
import { replyJob, reviewJob } from "./review-job.js";
import { NO_STATUS, onlyIfUnexpected, statusReporter } from "./status-reporter.js";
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
    const { token } = inputs;
    // The second is the form in which git sends it.
    log.hide([token, Buffer.from(`x-access-token:${token}`).toString("base64")]);
    const access: GitHubAccess = { host: hostFrom(env), repository: env.GITHUB_REPOSITORY ?? "", token, env, signal };

    // The job of a comment does not count for the pull request. Only a status can carry its verdict there.
    if (trigger.kind === "merge-group") status = statusReporter(access, trigger.head);
    else if (trigger.kind !== "pull") status = statusReporter(access);
    else if (inputs.status) status = statusReporter(access, trigger.head);
    const job: Job = { access, inputs, log, status };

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
  const { access, log } = job;
  if (!(await hasWriteAccess(access, trigger.login))) {
    log.line(`${trigger.login} has no write access, so the comment does nothing.`);
    return true;
  }
  await acknowledgeComment(access, trigger).catch((error) => {
    onlyIfUnexpected(error);
    log.annotate("warning", error.message);
  });
  return trigger.kind === "help" || reviewJob(trigger, job);
}

function describe(error: unknown): string {
  if (error instanceof DemurError) return error.message;
  return `The run failed unexpectedly: ${error instanceof Error ? error.message : String(error)}\nRun it again, and report this if it recurs.`;
}
