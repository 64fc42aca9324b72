// What a reader can do next, which differs by where they are reading.
import { isOpen, mayBeFixed, type Review } from "../result.js";
import type { Venue } from "./markdown-finding.js";

const TO_UNBLOCK: Record<Venue, string> = {
  github:
    "push a fix. If a finding is wrong, resolve its thread and say why in a reply. " +
    "Resolving alone starts no run, so without a reply, re-run the job.",
  gitlab:
    "push a fix. If a finding is wrong, say why in its thread, resolve that, and retry the job: " +
    "comments start no pipeline.",
  local: "fix the code. If a finding is wrong and you keep state, run `demur dismiss FINGERPRINT`.",
};

const TO_RECHECK: Record<Venue, string> = {
  github: "someone with write access can comment `/demur recheck PATH`, naming the files that hold the fix.",
  gitlab: "a Developer can comment `/demur recheck PATH`, naming the files that hold the fix, and retry the job.",
  local: "run the review again with `--fixed-in PATH`, naming a file that holds the fix.",
};

const TO_FINISH: Record<Venue, string> = {
  github:
    "fix the cause, and re-run the job. Someone with write access can also comment `/demur` to review, " +
    "`/demur budget USD` to raise the cap, or `/demur waive` to accept these files unread.",
  gitlab:
    "fix the cause, and retry the job. Before that, a Developer can comment `/demur budget USD` to raise the cap " +
    "or, unless they are the author, `/demur waive` to accept these files unread.",
  local: "fix the cause, and run the review again.",
};

const IN_THREAD: Record<Venue, string> = {
  github: "Push a fix, or resolve this thread and say why in a reply.",
  gitlab: "Push a fix, or say why it is wrong, resolve this thread and retry the job.",
  local: "Fix the code, or dismiss the finding.",
};

export function adviceFor({ verdict, previousVerdict, findings, excused }: Review, host: Venue): string | undefined {
  const recheck = findings.some(mayBeFixed) && `If an earlier finding is already fixed, ${TO_RECHECK[host]}`;
  if (verdict === "request_changes") return [`**To unblock:** ${TO_UNBLOCK[host]}`, recheck].filter(Boolean).join(" ");
  if (verdict === "incomplete") return excused ? undefined : `**To finish:** ${TO_FINISH[host]}`;
  const open = findings.filter(isOpen);
  const hasThreads = host !== "local" && open.some(({ thread, status }) => thread || status === "new");
  return [
    previousVerdict === "request_changes" && "This change is no longer blocked.",
    open.length > 0 && "What is listed above is advice, and does not fail the check.",
    hasThreads && "A branch rule may still require its threads resolved.",
    recheck,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The last line of a blocking finding's comment. */
export function threadAdvice(host: Venue): string {
  return `<sub>This blocks the merge. ${IN_THREAD[host]}</sub>`;
}
