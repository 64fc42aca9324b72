import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import getPort from "get-port";

const HOST = "127.0.0.1";

export interface Daemon {
  /** Such as `http://127.0.0.1:40123`. */
  url: string;
  /** Its home and working folder, which is removed when it stops. */
  dir: string;
  /** All that it has printed so far. */
  log(): string;
  stop(): Promise<void>;
}

export interface Launch {
  args: string[];
  env?: Record<string, string>;
  /** What it prints once it has the port. A reply would prove less, since it could be someone else's. */
  ready: RegExp;
}

/** Starts a server on a free loopback port, with nothing of the user's but the `PATH`. */
export async function startDaemon(
  program: string,
  prepare: (place: { host: string; port: number; dir: string }) => Launch,
): Promise<Daemon> {
  const port = await getPort({ host: HOST });
  const dir = mkdtempSync(join(tmpdir(), `demur-${program}-`));
  const { args, env, ready } = prepare({ host: HOST, port, dir });
  const child = spawn(program, args, { cwd: dir, env: { PATH: process.env.PATH, HOME: dir, ...env } });
  let log = "";
  let running = true;
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (log += chunk));
  child.on("error", (error) => (log += error.message));
  const closed = new Promise((resolve) => child.on("close", resolve)).then(() => (running = false));
  const kill = (): boolean => child.kill();
  process.on("exit", kill);
  const stop = async (): Promise<void> => {
    process.off("exit", kill);
    kill();
    await closed;
    rmSync(dir, { recursive: true, force: true });
  };

  while (running && !ready.test(log)) await setTimeout(20);
  if (running) return { url: `http://${HOST}:${port}`, dir, log: () => log, stop };
  await stop();
  throw new Error(`${program} did not start. "npm run test:real" installs it where there is micromamba.\n${log}`);
}
