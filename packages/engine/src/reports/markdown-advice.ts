// What a reader can do next, which differs by where they are reading.
import { isOpen, mayBeFixed, type Review } from "../result.js";
import type { Venue } from "./markdown-finding.js";

/** On GitHub, the runs that a fork's push, reply or re-run starts may not set the status. */
type Situation = Venue | "github-fork";

const THEN_ON_FORK = "As this is a fork, someone with write access then has to comment `/demur` to update the status.";
const TO_WAIVE = "`/demur waive` to accept these files unread";

const TO_UNBLOCK: Record<Situation, string> = {
  github:
    "push a fix. If a finding is wrong, resolve its thread and say why in a reply. " +
    "Resolving alone starts no run, so without a reply, re-run the job.",
  "github-fork": `push a fix. If a finding is wrong, resolve its thread and say why in a reply. ${THEN_ON_FORK}`,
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

const TO_FINISH: Record<Situation, (budget: string) => string> = {
  github: (budget) =>
    "fix the cause, and re-run the job. Someone with write access can also comment `/demur` to review" +
    `${budget && `, ${budget}`}, or ${TO_WAIVE}.`,
  "github-fork": (budget) =>
    "fix the cause. As this is a fork, someone with write access then has to comment `/demur` to review" +
    `${budget && `, ${budget}`}, or ${TO_WAIVE}.`,
  gitlab: (budget) =>
    "fix the cause, and retry the job. Before that, a Developer can comment" +
    `${budget && ` ${budget} or`}, unless they are the author, ${TO_WAIVE}.`,
  local: () => "fix the cause, and run the review again.",
};

const IN_THREAD: Record<Situation, string> = {
  github: "Push a fix, or resolve this thread and say why in a reply.",
  "github-fork": `Push a fix, or resolve this thread and say why in a reply. ${THEN_ON_FORK}`,
  gitlab: "Push a fix, or say why it is wrong, resolve this thread and retry the job.",
  local: "Fix the code, or dismiss the finding.",
};

export function adviceFor(review: Review, host: Venue): string | undefined {
  const { verdict, previousVerdict, findings, lackedMoney, excused, fork, readOnly } = review;
  const situation = situationOf(host, fork);
  const recheck = findings.some(mayBeFixed) && `If an earlier finding is already fixed, ${TO_RECHECK[host]}`;
  if (verdict === "request_changes")
    return [`**To unblock:** ${TO_UNBLOCK[situation]}`, recheck].filter(Boolean).join(" ");
  if (verdict === "incomplete") {
    const budget = lackedMoney ? "`/demur budget USD` to raise the cap" : "";
    return excused ? undefined : `**To finish:** ${TO_FINISH[situation](budget)}`;
  }
  const unblocked = readOnly
    ? "Nothing blocks any more, but the status stays red until someone with write access comments `/demur`."
    : "This change is no longer blocked.";
  const open = findings.filter(isOpen);
  const hasThreads = host !== "local" && open.some(({ thread, status }) => thread || status === "new");
  return [
    previousVerdict === "request_changes" && unblocked,
    open.length > 0 && "What is listed above is advice, and does not fail the check.",
    hasThreads && "A branch rule may still require its threads resolved.",
    recheck,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The last line of a blocking finding's comment. */
export function threadAdvice(host: Venue, fork?: boolean): string {
  return `<sub>This blocks the merge. ${IN_THREAD[situationOf(host, fork)]}</sub>`;
}

function situationOf(host: Venue, fork = false): Situation {
  return host === "github" && fork ? "github-fork" : host;
}
