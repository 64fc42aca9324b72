import type { Masker } from "@demur/engine";
import type { Terminal } from "./terminal.js";

/** A terminal on which no secret that `masker` knows is written. */
export function maskedTerminal(terminal: Terminal, { mask }: Masker): Terminal {
  const masked = (_key: string, value: unknown): unknown => (typeof value === "string" ? mask(value) : value);
  return {
    ...terminal,
    print: (text) => terminal.print(mask(text)),
    printJson: (value) => terminal.printJson(JSON.parse(JSON.stringify(value, masked))),
    tell: (line) => terminal.tell(mask(line)),
  };
}
