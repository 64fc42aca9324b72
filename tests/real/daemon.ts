import { execFile, spawn } from "node:child_process";
import { chmodSync, chownSync, copyFileSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import getPort from "get-port";
import { locate } from "./locate.js";

const HOST = "127.0.0.1";
const NOBODY = { uid: 65534, gid: 65534 };

export interface Daemon {
  /** Such as `http://127.0.0.1:40123`. */
  url: string;
  /** Its home and working folder, which is removed when it stops. */
  dir: string;
  /** All that it has printed so far. */
  log(): string;
  /** Runs the same program once more, as the same user and with the same variables. */
  run(...args: string[]): Promise<void>;
  stop(): Promise<void>;
}

export interface Launch {
  args: string[];
  env?: Record<string, string>;
  /** What it prints once it has the port. A reply would prove less, since it could be someone else's. */
  ready: RegExp;
  /** Root starts such a program as `nobody`. */
  refusesRoot?: boolean;
}

/** Starts a server on a free loopback port, with nothing of the user's but the `PATH`. */
export async function startDaemon(
  program: string,
  prepare: (place: { host: string; port: number; dir: string }) => Launch,
): Promise<Daemon> {
  const port = await getPort({ host: HOST });
  const dir = mkdtempSync(join(tmpdir(), `demur-${program}-`));
  const { args, env, ready, refusesRoot } = prepare({ host: HOST, port, dir });
  const asNobody = refusesRoot && process.getuid?.() === 0;
  const file = asNobody ? handToNobody(program, dir) : program;
  const options = { cwd: dir, env: { PATH: process.env.PATH, HOME: dir, ...env }, ...(asNobody && NOBODY) };
  const run = async (...words: string[]): Promise<void> => void (await promisify(execFile)(file, words, options));
  const child = spawn(file, args, options);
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
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  };

  while (running && !ready.test(log)) await setTimeout(20);
  if (running) return { url: `http://${HOST}:${port}`, dir, log: () => log, run, stop };
  await stop();
  throw new Error(`${program} did not start. "npm run test:real" installs it where there is micromamba.\n${log}`);
}

/** Gives `dir` to nobody, with a copy of the program, which may lie where only root can read. Returns the copy's path. */
function handToNobody(program: string, dir: string): string {
  const copy = join(dir, program);
  const [original] = locate(program);
  if (original) {
    copyFileSync(original, copy);
    chmodSync(copy, 0o755);
  }
  for (const name of ["", ...readdirSync(dir)]) chownSync(join(dir, name), NOBODY.uid, NOBODY.gid);
  return copy;
}
