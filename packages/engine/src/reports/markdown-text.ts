import { clip } from "../wording.js";
import { disarm, plainText, reveal } from "./plain-text.js";

/** In a table cell, a pipe ends the cell even inside a code span. */
export type Container = "paragraph" | "cell";

interface Segment {
  code: boolean;
  text: string;
}

const ADDRESS = /(https?:\/\/[^\s<>()[\]`]*[\w/])/;
// The hosts link these after parsing, so no escape stops it. A zero-width space inside them does.
const AUTOLINKED = /@(?=\S)|[#!&](?=\d)|GH-(?=\d)|:(?=\/\/)|www(?=\.)|\[(?=\[)/gi;
// Only where a character can mean something, so that `snake_case`, `a[0]` and `a < b` read the same as source.
const NEEDS_ENTITY = /[`\u200b]|<(?![ =])|(?<=--)>|&(?=[#a-z])|\\(?![a-z\d ])/gi;
const NEEDS_BACKSLASH =
  /[|~]|(?<![a-z\d])[[_]|_(?![a-z\d])|\](?=[([:]|$)|(?<! )\*|\*(?! )|\$(?!\d+\.\d)|(?<!\w)%(?=[\w"])/gi;
// On some hosts, a line that opens with a slash is a command.
const OPENS_BLOCK = /^(\d{1,9}(?=[.)]))?([#>+=:.)/-])/;
const NAMED_ENTITIES: Record<string, string> = { "<": "&lt;", ">": "&gt;", "&": "&amp;" };

/** Untrusted prose as one line of Markdown in which nothing but its code spans has any effect. */
export function prose(untrusted: string, options: { length: number; place?: Container }): string {
  return segmentsOf(plainText(clip(untrusted, options.length)))
    .map(({ code, text }) => (code ? spanOf(text, options.place) : escaped(text)))
    .join("")
    .replace(OPENS_BLOCK, "$1\\$2");
}

/** An untrusted name, such as a path, in code font. */
export function codeSpan(untrusted: string, place?: Container): string {
  return spanOf(disarm(reveal(clip(untrusted, 400))), place);
}

/** Untrusted lines in a fence that none of them can close. */
export function codeBlock(lines: readonly string[], info = ""): string {
  const body = lines.map(inertLine).join("\n");
  const fence = "`".repeat(Math.max(3, longestBacktickRun(body) + 1));
  return lines.length === 0 ? `${fence}${info}\n${fence}` : `${fence}${info}\n${body}\n${fence}`;
}

/** Whether `codeBlock` shows these lines exactly as they are. */
export function survivesFence(lines: readonly string[]): boolean {
  return lines.every((line) => inertLine(line) === line);
}

/** `label` is Markdown already. Without an address it stands alone. */
export function link(label: string, url: string | undefined): string {
  if (!url) return label;
  const percentEncoded = (text: string): string => Buffer.from(text).toString("hex").replace(/../g, "%$&");
  return `[${label}](${url.replace(/[^\w\-.~:/?#@&=+%,;]+/g, percentEncoded)})`;
}

// A fence hides a forged marker from the renderer, but not from whoever reads the body through the API.
function inertLine(line: string): string {
  return disarm(reveal(line)).replace(/(<!--\s*demur):/gi, "$1 :");
}

function segmentsOf(line: string): Segment[] {
  // Even pieces are text, odd ones are runs of backticks. A run is closed by the next of the same length.
  const pieces = line.split(/(`+)/);
  const closers = new Map<number, number | undefined>();
  const nextRun = new Map<string | undefined, number>();
  for (let index = pieces.length - 2; index > 0; index -= 2) {
    closers.set(index, nextRun.get(pieces[index]));
    nextRun.set(pieces[index], index);
  }

  const segments: Segment[] = [];
  const add = (code: boolean, text: string): void => {
    const last = segments.at(-1);
    // Two spans side by side would run their backticks together.
    if (last?.code === code) last.text += text;
    else if (text) segments.push({ code, text });
  };
  for (let index = 0; index < pieces.length; index++) {
    const closer = closers.get(index);
    if (closer === undefined) {
      for (const [part, text] of (pieces[index] ?? "").split(ADDRESS).entries()) add(part % 2 === 1, text);
    } else {
      add(
        true,
        pieces
          .slice(index + 1, closer)
          .join("")
          .replace(/^ (.+) $/, "$1"),
      );
      index = closer;
    }
  }
  return segments;
}

function escaped(text: string): string {
  return text.replace(AUTOLINKED, "$&\u200b").replace(NEEDS_ENTITY, entityOf).replace(NEEDS_BACKSLASH, "\\$&");
}

function spanOf(text: string, place: Container | undefined): string {
  // A span has no escapes, and parsers disagree about a backslash before a pipe in a cell.
  if (text === "" || /<!--|\\\||##[a-z]{0,8}\[/.test(text)) {
    return `<code>${text.replace(AUTOLINKED, "$&\u200b").replace(/[!-/:-@[-`{-~\u200b]/g, entityOf)}</code>`;
  }
  const fence = "`".repeat(longestBacktickRun(text) + 1);
  const padding = /^[` ]|[` ]$/.test(text) && text.trim() ? " " : "";
  return `${fence}${padding}${place === "cell" ? text.replaceAll("|", "\\|") : text}${padding}${fence}`;
}

function entityOf(character: string): string {
  return NAMED_ENTITIES[character] ?? `&#${character.charCodeAt(0)};`;
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
