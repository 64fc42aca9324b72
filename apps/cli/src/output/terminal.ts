import type { Readable, Writable } from "node:stream";

export interface Terminal {
  /** How text on stdout should look. */
  style: { color: boolean; width: number };
  /** Someone is there to answer questions. */
  interactive: boolean;
  /** stdout is a terminal, not a file or a pipe. */
  onScreen: boolean;
  /** stderr, if it can redraw a line. */
  live?: Writable;
  /** Writes a result to stdout, as it is. */
  print(text: string): void;
  printJson(value: unknown): void;
  /** Writes a line to stderr. */
  tell(line: string): void;
  ask(question: string, signal: AbortSignal): Promise<string>;
  /** All of stdin, or undefined if it is a terminal. */
  readInput(): Promise<string | undefined>;
  /** Waits until all output has left the process. False if some of it was lost. */
  flush(): Promise<boolean>;
}

interface Streams {
  stdin: Readable & { isTTY?: boolean };
  stdout: Writable & { isTTY?: boolean; columns?: number };
  stderr: Writable & { isTTY?: boolean; columns?: number };
  env: Record<string, string | undefined>;
}

const MAX_WIDTH = 110;
// Valid in a JSON string, yet obeyed by terminals or CI runners. An escape means the same to a parser.
const ACTIVE_IN_JSON = /[\u007f-\u009f\p{Cf}\u2028\u2029]|(?<=#)#(?=[a-z]{0,8}\[)/gu;

export function openTerminal(host: Streams): Terminal {
  const { stdout, stderr, env } = host;
  const capable = env.TERM !== "dumb";
  const forced = env.FORCE_COLOR ? env.FORCE_COLOR !== "0" : undefined;
  let lost = false;

  // A reader that has seen enough, such as `head`, is no failure, and must not change the verdict's exit code.
  const onWritten = (error?: NodeJS.ErrnoException | null): void => {
    if (!error || lost || error.code === "EPIPE" || error.code === "ERR_STREAM_DESTROYED") return;
    lost = true;
    stderr.write(`demur: the result could not be written (${error.code}).\n`);
  };
  stdout.on("error", onWritten);
  stderr.on("error", () => {});

  const print = (text: string): void => void stdout.write(text, onWritten);

  return {
    style: {
      color: !env.NO_COLOR && (forced ?? (capable && stdout.isTTY === true)),
      width: stdout.isTTY ? Math.min(stdout.columns || 80, MAX_WIDTH) : Number.POSITIVE_INFINITY,
    },
    get interactive(): boolean {
      return stderr.isTTY === true && host.stdin.isTTY === true;
    },
    onScreen: stdout.isTTY === true,
    live: capable && stderr.isTTY && !("CI" in env) ? stderr : undefined,
    print,
    printJson: (value) => print(`${JSON.stringify(value, null, 2).replace(ACTIVE_IN_JSON, jsonEscape)}\n`),
    tell: (line) => void stderr.write(`${line}\n`),
    async ask(question: string, signal: AbortSignal): Promise<string> {
      const { createInterface } = await import("node:readline/promises");
      // Left in line mode, the terminal itself turns Ctrl-C into a signal.
      const lines = createInterface({ input: host.stdin, output: stderr, terminal: false });
      const ended = new Promise<string>((resolve) => lines.once("close", () => resolve("")));
      return Promise.race([lines.question(question, { signal }), ended]).finally(() => lines.close());
    },
    async readInput(): Promise<string | undefined> {
      const { text } = await import("node:stream/consumers");
      return host.stdin.isTTY ? undefined : text(host.stdin);
    },
    async flush(): Promise<boolean> {
      await drained(stdout);
      await drained(stderr);
      return !lost;
    },
  };
}

function drained(stream: Writable): Promise<void> {
  return new Promise((resolve) => stream.write("", () => resolve()));
}

function jsonEscape(character: string): string {
  const units = character.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
  return `\\u${units.join("\\u")}`;
}
