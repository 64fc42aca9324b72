import { formatUsd, type Progress, plainText } from "@demur/engine";
import type { Terminal } from "./terminal.js";

const REFRESH_MS = 250;

/** Runs `work`, showing its passes and cost: as one live line on a terminal, and as a line for each pass in a log. */
export async function withProgress<Result>(
  terminal: Terminal,
  work: (onProgress: (event: Progress) => void) => Promise<Result>,
  doing = "reading the change",
): Promise<Result> {
  const begun = Date.now();
  const run = { planned: 0, started: 0, finished: 0, usd: 0, doing };
  const tally = (): string => `${run.finished}/${Math.max(run.planned, run.started, run.finished)}`;

  const onProgress = (event: Progress): void => {
    if (event.kind === "planned") {
      run.planned = event.passes;
    } else if (event.kind === "started") {
      run.started++;
      run.doing = plainText(event.pass);
    } else if (event.kind === "waiting") {
      terminal.tell(plainText(`${event.pass}: trying again in ${Math.ceil(event.ms / 1000)} s. ${event.reason}`));
    } else {
      run.finished++;
      run.usd = event.runUsd;
      const outcome = `${plainText(event.pass)} ${event.failure ? "failed" : "done"}`;
      if (!terminal.live) terminal.tell(`[${tally()}] ${outcome} · ${formatUsd(run.usd)} so far`);
    }
  };

  const status = (): string => {
    const figures = run.started > 0 ? `${tally()} passes · ${formatUsd(run.usd)} · ` : "";
    return `${figures}${Math.floor((Date.now() - begun) / 1000)} s · ${run.doing}`;
  };
  return withSpinner(terminal, status, () => work(onProgress));
}

/** Shows `status` while `work` runs, where a line can be redrawn. */
export async function withSpinner<Result>(
  { live }: Terminal,
  status: () => string,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!live) return work();
  const { default: createSpinner } = await import("yocto-spinner");
  // Its own handler would exit on Ctrl-C before the run has cleaned up.
  const spinner = createSpinner({ stream: live, handleSignals: false }).start(status());
  const timer = setInterval(() => Object.assign(spinner, { text: status() }), REFRESH_MS);
  return work().finally(() => {
    clearInterval(timer);
    spinner.stop();
  });
}
