#!/usr/bin/env node
import { EXIT } from "./exit-codes.js";
import { runProgram } from "./program.js";
import { openTerminal } from "./terminal.js";

/** How long a cancelled run may take to clean up. */
const GRACE_MS = 5000;

const terminal = openTerminal(process);
const cancellation = new AbortController();

async function fail(error: unknown): Promise<number> {
  if (cancellation.signal.aborted) {
    terminal.tell("demur: cancelled");
  } else {
    const { describeFailure } = await import("./failure.js");
    terminal.tell(describeFailure(error, process.env));
  }
  return EXIT.failed;
}

async function exit(code: number): Promise<never> {
  const delivered = await terminal.flush();
  const { aborted, reason } = cancellation.signal;
  process.exit(aborted ? reason.exitCode : delivered ? code : EXIT.failed);
}

for (const [name, exitCode] of Object.entries(EXIT.signalled)) {
  process.on(name, () => {
    if (cancellation.signal.aborted) process.exit(exitCode);
    cancellation.abort(Object.assign(new Error("The run was cancelled."), { name: "AbortError", exitCode }));
    setTimeout(() => process.exit(exitCode), GRACE_MS);
  });
}

// Node's own codes for a crash and for running out of work are 1 and 0, and both would read as a verdict.
process.exitCode = EXIT.failed;
process.on("uncaughtException", (error) => fail(error).then(exit));

runProgram(process.argv.slice(2), { env: process.env, terminal, signal: cancellation.signal }).catch(fail).then(exit);
