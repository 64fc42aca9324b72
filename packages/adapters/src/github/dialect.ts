import { type Dialect, PLAIN_DIALECT, RECHECK_COMMAND, unreadCommands } from "../forge/dialect.js";
import { MAX_COMMENTS } from "./read/lists.js";

const TO_UNBLOCK = "push a fix. If a finding is wrong, resolve its thread and say why in a reply.";
const IN_THREAD = "Push a fix, or resolve this thread and say why in a reply.";
const THEN_ON_FORK = "As this is a fork, someone with write access then has to comment";

export const DIALECT: Dialect = {
  ...PLAIN_DIALECT,
  maxThreads: MAX_COMMENTS,
  toUnblock: `${TO_UNBLOCK} Resolving alone starts no run, so without a reply, re-run the job.`,
  toRecheck: RECHECK_COMMAND,
  toFinish: (lackedMoney) =>
    `fix the cause, and re-run the job. Someone with write access can also comment ${unreadCommands(lackedMoney)}.`,
  inThread: IN_THREAD,
  forMore: "The job summary and the JSON report have more.",
  suggestionFence: () => "suggestion",
  // The runs that a fork's push, reply or re-run starts may not set the status.
  onFork: {
    toUnblock: `${TO_UNBLOCK} ${THEN_ON_FORK} \`/demur\` to update the status.`,
    toFinish: (lackedMoney) => `fix the cause. ${THEN_ON_FORK} ${unreadCommands(lackedMoney)}.`,
    inThread: `${IN_THREAD} ${THEN_ON_FORK} \`/demur\` to update the status.`,
  },
  toReviewNow: "Someone with write access can comment /demur to have it reviewed now.",
  toWithdraw:
    'If the base branch has the rule "Restrict who can dismiss pull request reviews", an administrator or someone ' +
    `whom that rule names can. ${PLAIN_DIALECT.toWithdraw}`,
  unprivileged: {
    hasNoKey: "Runs for forks and Dependabot get no key.",
    toPost: 'To have it posted, add "pull-requests: write" to the workflow\'s permissions.',
    lacksSettings:
      "A fork's run is not given an organisation's variables.\n" +
      "Someone with write access can comment /demur to have it judged again.",
  },
};
