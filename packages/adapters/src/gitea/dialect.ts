import { type Dialect, PLAIN_DIALECT, RECHECK_COMMAND, unreadCommands } from "../forge/dialect.js";

const THEN_RUN = "If no run starts, run the job again.";

export const DIALECT: Dialect = {
  ...PLAIN_DIALECT,
  // Room for the seals.
  maxBodyBytes: PLAIN_DIALECT.maxBodyBytes - 2048,
  toUnblock: `push a fix. If a finding is wrong, resolve its conversation and say why in a reply. ${THEN_RUN}`,
  toRecheck: RECHECK_COMMAND,
  toFinish: (lackedMoney) =>
    `fix the cause, and run the job again. Someone with write access can also comment ${unreadCommands(lackedMoney)}.`,
  inThread: "Push a fix, or resolve this conversation and say why in a reply.",
  toReviewNow: "Someone with write access can comment /demur to have it reviewed.",
  toObey: `Each is obeyed once. ${THEN_RUN}`,
};
