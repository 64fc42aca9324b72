import { type ChildProcess, spawn } from "node:child_process";
import { pipeline } from "node:stream/promises";
import { DemurError } from "@demur/engine";
import type { Environment } from "../../environment.js";
import { findProgram } from "../../programs.js";

interface GitRunOptions {
  input?: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;
  /** As for `using`, but for this command alone. */
  settings?: Readonly<Record<string, string>>;
}

/** Git ran and refused. */
export class GitFailure extends DemurError {
  constructor(
    command: string,
    readonly status: number | null,
    /** What git said, on one line. */
    readonly reason: string,
  ) {
    super(`"git ${command}" failed: ${reason || "it gave no reason"}`);
  }
}

const MAX_STDERR_BYTES = 8192;
const OWN_PROCESS_GROUP = process.platform !== "win32";

/** Starts git, never through a shell, with exactly the given environment. */
export class Git {
  constructor(
    private readonly cwd: string,
    private readonly env: Environment,
    readonly signal?: AbortSignal,
    private readonly program: string | undefined = findProgram("git", env),
  ) {}

  with(env: Environment, cwd: string = this.cwd): Git {
    return new Git(cwd, { ...this.env, ...env }, this.signal, this.program);
  }

  /** Settings travel in the variable behind `git -c`, so they may hold secrets. Every version of git reads that one. */
  using(settings: Readonly<Record<string, string>>): Git {
    const quoted = Object.entries(settings).map(([key, value]) => `'${`${key}=${value}`.replaceAll("'", "'\\''")}'`);
    return this.with({ GIT_CONFIG_PARAMETERS: [this.env.GIT_CONFIG_PARAMETERS, ...quoted].filter(Boolean).join(" ") });
  }

  /** Git's output as it arrives. Leaving the loop early stops git. */
  async *stream(args: readonly string[], { input = [], settings }: GitRunOptions = {}): AsyncGenerator<Buffer> {
    this.signal?.throwIfAborted();
    if (!this.program) throw cannotStart("it is not on the PATH");
    const { cwd, env } = settings ? this.using(settings) : this;
    const child = spawn(this.program, args, { cwd, env, detached: OWN_PROCESS_GROUP, windowsHide: true });
    const ended = new Promise<number | null | Error>((resolve) => child.on("error", resolve).on("close", resolve));
    const stop = (): void => kill(child);
    this.signal?.addEventListener("abort", stop);
    let stderr = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-MAX_STDERR_BYTES);
    });
    const fed = pipeline(input, child.stdin).catch((error: unknown) => error);
    try {
      yield* child.stdout;
      const outcome = await ended;
      this.signal?.throwIfAborted();
      if (outcome instanceof Error) throw cannotStart(outcome.message);
      // A closed pipe only means that git needed no more. A failure of the input itself is the real cause.
      const inputFailure = await fed;
      if (inputFailure instanceof DemurError) throw inputFailure;
      if (outcome !== 0) throw new GitFailure(args[0] ?? "", outcome, reasonIn(stderr));
    } finally {
      this.signal?.removeEventListener("abort", stop);
      stop();
      await ended;
    }
  }

  async bytes(args: readonly string[], options?: GitRunOptions): Promise<Buffer> {
    const chunks: Buffer[] = [];
    for await (const chunk of this.stream(args, options)) chunks.push(chunk);
    return Buffer.concat(chunks);
  }

  /** The output without its last line feed. */
  async text(args: readonly string[], options?: GitRunOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, "");
  }

  /** For the questions that git answers with "no" by failing. */
  async attempt(args: readonly string[], options?: GitRunOptions): Promise<string | undefined> {
    try {
      return await this.text(args, options);
    } catch (error) {
      if (error instanceof GitFailure) return undefined;
      throw error;
    }
  }

  /** The fields of a `-z` listing, one character for each byte, so that any file name survives. */
  async fields(args: readonly string[], options?: GitRunOptions): Promise<string[]> {
    return (await this.bytes(args, options)).toString("latin1").split("\0").slice(0, -1);
  }
}

/** Ends the whole group: a fetch's transport is a process of its own, and would hang on to a stalled connection. */
function kill(child: ChildProcess): void {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  try {
    process.kill(OWN_PROCESS_GROUP ? -child.pid : child.pid);
  } catch {
    // It ended by itself just now.
  }
}

function reasonIn(stderr: string): string {
  return stderr
    .split(/[\r\n]+/)
    .filter((line) => !/^(hint|warning): /.test(line))
    .map((line) => line.replace(/^(fatal|error): /, "").trim())
    .filter(Boolean)
    .slice(-4)
    .join("; ");
}

function cannotStart(reason: string): DemurError {
  return new DemurError(
    `git could not be started (${reason}), so no change can be read.\nInstall git and put it on the PATH.`,
  );
}
