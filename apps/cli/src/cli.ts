#!/usr/bin/env node
import { engines, version } from "../package.json";
import { EXIT } from "./exit-codes.js";
import { openTerminal } from "./output/terminal.js";

/** How long a cancelled run may take to clean up. */
const GRACE_MS = 5000;

const terminal = openTerminal(process);
const cancellation = new AbortController();
const host = {
  env: process.env,
  terminal,
  self: [process.execPath, import.meta.filename],
  signal: cancellation.signal,
};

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

const args = process.argv.slice(2);
if (args.length === 1 && args[0] === "--version") {
  // Scripts ask this often, and loading the argument parser would take as long as starting Node.
  terminal.print(`${version}\n`);
  await exit(EXIT.passed);
}

const oldest = engines.node.replace(">=", "");
if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) < 0) {
  terminal.tell(
    `demur: this is Node ${process.versions.node}, and demur needs ${oldest} or later. Install a newer Node.`,
  );
  await exit(EXIT.failed);
}

// fetch parses HTTP in WebAssembly. Optimising that takes 35 MB and more time than it saves on so few requests.
const { setFlagsFromString } = await import("node:v8");
setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");

const { reportFailure, runProgram } = await import("./program.js").catch((error: unknown) => {
  terminal.tell(`demur: the installation is damaged (${error}). Install it again.`);
  return exit(EXIT.failed);
});
process.on("uncaughtException", (error) => reportFailure(error, host).then(exit, () => exit(EXIT.failed)));
await exit(await runProgram(args, host));
