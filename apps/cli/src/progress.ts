import { formatUsd, type Progress, plainText } from "@demur/engine";
import type { Terminal } from "./terminal.js";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;

/** Runs `work`, showing its passes and cost: as one live line on a terminal, and as a line for each pass in a log. */
export async function withProgress<Result>(
  terminal: Terminal,
  work: (onProgress: (event: Progress) => void) => Promise<Result>,
): Promise<Result> {
  const begun = Date.now();
  const run = { planned: 0, started: 0, finished: 0, usd: 0, doing: "reading the change" };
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

  const timer = setInterval(() => {
    const elapsed = Date.now() - begun;
    const frame = SPINNER[Math.floor(elapsed / FRAME_MS) % SPINNER.length];
    const figures = run.started > 0 ? `${tally()} passes · ${formatUsd(run.usd)} · ` : "";
    terminal.showStatus(`${frame} ${figures}${Math.floor(elapsed / 1000)} s · ${run.doing}`);
  }, FRAME_MS).unref();
  try {
    return await work(onProgress);
  } finally {
    clearInterval(timer);
    terminal.showStatus("");
  }
}
