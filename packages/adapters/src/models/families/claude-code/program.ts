import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Environment } from "../../../environment.js";
import { findProgram } from "../../../programs.js";

export type Ended =
  | { kind: "exited"; ok: boolean; stdout: string; stderr: string }
  | { kind: "not-started"; message: string }
  | { kind: "timed-out" }
  | { kind: "too-large" };

interface Start {
  args: readonly string[];
  stdin?: string;
  env: Environment;
  /** Variables to set, beside those that are passed on from `env`. */
  settings?: Environment;
  timeoutMs: number;
  maxBytes?: number;
  signal?: AbortSignal;
}

/** What `claude setup-token` gives, for a machine on which nobody can sign in. */
export const TOKEN_VARIABLE = "CLAUDE_CODE_OAUTH_TOKEN";
export const NOT_INSTALLED =
  'No "claude" program is on the PATH, so the claude-code family cannot be called. Install Claude Code, then run "claude" once to sign in.';

/**
 * What the program needs to start, find its login and reach the network. It gets none of our tokens, and no API key or
 * cloud setting that would pay in place of the subscription.
 */
const PASSED_ON =
  /^(?:PATH|HOME|USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR|XDG_\w+|DBUS_SESSION_BUS_ADDRESS|(?:HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(?:FILE|DIR)|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(?:OAUTH_TOKEN|GIT_BASH_PATH)|USER(?:NAME|PROFILE)|(?:LOCAL)?APPDATA|PROGRAM(?:DATA|FILES)|SYSTEM(?:ROOT|DRIVE)|COMSPEC|PATHEXT|TE?MP)$/i;
const VERSION_TIMEOUT_MS = 30_000;

export function isInstalled(env: Environment): boolean {
  return findProgram("claude", env) !== undefined;
}

/** Runs it in an empty folder of its own. Throws only when `signal` aborts. */
export async function runClaude(start: Start): Promise<Ended> {
  const { args, stdin, signal, timeoutMs, maxBytes } = start;
  const program = findProgram("claude", start.env);
  if (!program) return { kind: "not-started", message: NOT_INSTALLED };
  const env = {
    ...Object.fromEntries(Object.entries(start.env).filter(([name]) => PASSED_ON.test(name))),
    ...start.settings,
  };
  const options = { env, signal, timeout: timeoutMs, killSignal: "SIGKILL", windowsHide: true } as const;

  let cwd: string | undefined;
  try {
    cwd = await mkdtemp(join(tmpdir(), "demur-claude-"));
    return await new Promise<Ended>((resolve, reject) => {
      const child = execFile(
        program,
        args,
        { ...options, cwd, maxBuffer: maxBytes ?? 65_536 },
        (error, stdout, stderr) => {
          // On an abort, Node only asks the program to stop.
          if (signal?.aborted) child.kill("SIGKILL");
          if (error?.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") resolve({ kind: "too-large" });
          else if (typeof error?.code === "string") reject(error);
          else resolve(error?.killed ? { kind: "timed-out" } : { kind: "exited", ok: !error, stdout, stderr });
        },
      );
      // A program that refuses its arguments exits without reading, and says why on stderr.
      child.stdin?.on("error", () => {}).end(stdin);
    });
  } catch (error) {
    signal?.throwIfAborted();
    return { kind: "not-started", message: `${program} could not be started (${(error as Error).message}).` };
  } finally {
    // Windows keeps the folder while a killed program lingers, and an empty folder is no reason to fail.
    if (cwd) await rm(cwd, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }
}

/** Whether the program is there and starts. It asks no model, so only a call can show that it is signed in. */
export async function checkClaudeProgram(
  env: Environment,
  signal?: AbortSignal,
): Promise<{ ok: boolean; detail: string }> {
  const ended = await runClaude({ args: ["--version"], env, timeoutMs: VERSION_TIMEOUT_MS, signal });
  if (ended.kind === "not-started") return { ok: false, detail: ended.message };
  const program = findProgram("claude", env);
  const version = ended.kind === "exited" && ended.ok && /\d+\.\d+\S*/.exec(ended.stdout)?.[0];
  if (version) return { ok: true, detail: `${program}, version ${version}` };
  return { ok: false, detail: `${program} did not give its version. Install Claude Code again.` };
}
