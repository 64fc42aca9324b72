import { setOutput } from "@actions/core";
import { stateOn } from "@demur/adapters/forge";
import { DemurError } from "@demur/engine";
import { type Job, optionsFor } from "./job.js";
import type { Trigger } from "./trigger.js";

/** A pull request was green when it joined the queue, but a thread may have been reopened or a blocker found since. */
export async function queueJob({ number, head }: Trigger & { kind: "merge-group" }, job: Job): Promise<boolean> {
  const { inputs, log, status } = job;
  const mayMerge = async (): Promise<boolean> => (await stateOn(job.forge, optionsFor(job))).standing !== "blocked";
  await status.watch(head);
  const passed = await mayMerge();
  const description = passed ? `Nothing blocks #${number}` : `#${number} has an open blocking finding`;
  if (passed) log.line(`${description}.`);
  else log.annotate("error", `${description}.\nFix or dismiss it there, then add the pull request to the queue again.`);
  setOutput("verdict", passed ? "approve" : "request_changes");
  try {
    await status.finish({ sha: head, state: passed ? "success" : "failure", description }, mayMerge);
  } catch (error) {
    // A workflow that did not ask for the status is not failed for lacking the permission.
    if (inputs.status || !(error instanceof DemurError)) throw error;
    log.annotate("warning", error.message);
  }
  return passed;
}
