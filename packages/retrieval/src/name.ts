import { isSourcePath, moduleOf } from "./path-roles.js";

/** `shop::Cart::total` has the qualifiers "shop" and "Cart", and the word "total". */
export interface SymbolName {
  qualifiers: string[];
  word: string;
}

export interface LineSpan {
  start: number;
  end: number;
}

export type Name =
  | { kind: "file"; path: string; lines?: LineSpan }
  | { kind: "tests-of-file"; path: string; word: string }
  | { kind: "string"; word: string }
  | ({ kind: "symbol" | "callers" | "tests" } & SymbolName)
  | { kind: "malformed" };

// Longer than any real name, and what keeps every pattern below cheap.
const MAX_NAME_LENGTH = 1024;
const KIND = /^(file|symbol|callers|string|tests)\s*:(.*)$/is;
const LINES = /\s*#L?(\d{1,9})(?:\s*[-–]\s*L?(\d{1,9}))?$/i;
const SEPARATOR = /::|->|[.#:\\]/;
const IDENTIFIER = /^~?[\p{L}\p{M}\p{N}_$][\p{L}\p{M}\p{N}_$-]*[?!=']?$|^operator[-+*/%^&|~!=<>[\]]{1,3}$/u;
const RECEIVERS_WITHOUT_MEANING = new Set(["this", "$this", "self", "Self", "super", "crate", "prototype"]);

/** Reads a name, forgiving the slips that cannot change what it means. */
export function parseName(request: string): Name {
  if (request.length > MAX_NAME_LENGTH) return { kind: "malformed" };
  const [, prefix = "", rest = ""] = KIND.exec(unquote(request)) ?? [];
  const kind = prefix.toLowerCase();
  const subject = unquote(rest);
  if (subject === "" || /\p{Cc}/u.test(subject)) return { kind: "malformed" };
  if (kind === "file") return { kind, ...splitLines(subject) };
  if (kind === "string") return { kind, word: subject };

  const symbol = parseSymbol(subject);
  if (kind === "tests" && (symbol === undefined || isSourcePath(subject))) {
    const { path } = splitLines(subject);
    const word = moduleOf(path.replaceAll("\\", "/"));
    return word === "" ? { kind: "malformed" } : { kind: "tests-of-file", path, word };
  }
  if (symbol && (kind === "symbol" || kind === "callers" || kind === "tests")) return { kind, ...symbol };
  return { kind: "malformed" };
}

function unquote(text: string): string {
  const trimmed = text.trim();
  return /^(`+|"|')(.*)\1$/s.exec(trimmed)?.[2]?.trim() ?? trimmed;
}

function splitLines(subject: string): { path: string; lines?: LineSpan } {
  const match = LINES.exec(subject);
  if (!match) return { path: subject };
  const ends = [Number(match[1]), Number(match[2] ?? match[1])];
  const lines = { start: Math.max(1, Math.min(...ends)), end: Math.max(...ends) };
  return { path: unquote(subject.slice(0, match.index)), lines };
}

function parseSymbol(subject: string): SymbolName | undefined {
  const parts = subject
    .replace(/\s*\(\s*\)$/, "")
    .replace(/^\(\*?(\w+)\)\./, "$1.") // Go's (*Server).Serve
    .replace(/(?<=\w)<[\w\s,']+>/g, "")
    .replace(/^(?:::|[\\@#])/, "")
    .split(SEPARATOR)
    .map((part) => part.trim());
  const word = parts.at(-1);
  if (word === undefined || !parts.every((part) => IDENTIFIER.test(part))) return undefined;
  return { word, qualifiers: parts.slice(0, -1).filter((part) => !RECEIVERS_WITHOUT_MEANING.has(part)) };
}
