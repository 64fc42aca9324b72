import type { Terminal } from "./output/terminal.js";

/** What a command is given besides its own arguments. */
export interface Session {
  /** The absolute directory to work in, after `-C`. Paths in arguments are relative to it. */
  directory: string;
  env: Record<string, string | undefined>;
  terminal: Terminal;
  /** The program and arguments that start this installation of demur. */
  self: readonly string[];
  /** Aborts on Ctrl-C. */
  signal: AbortSignal;
}
