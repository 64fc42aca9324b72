import type { Definition } from "./outline.js";

declare function fingerprint(parts: { path: string; symbol: string; message: string; ordinal?: number }): string;
declare function hashLines(path: string, lines: readonly string[]): string;
declare function lineFinder(lines: readonly string[]): (hash: string) => {
  start: number;
  end: number;
}[];
declare function normalizeMessage(message: string): string;
declare function symbolFinder(
  path: string,
  text: string,
  definitions?: readonly Definition[],
): (line: number) => string;

export { fingerprint, hashLines, lineFinder, normalizeMessage, symbolFinder };
