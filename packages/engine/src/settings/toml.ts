import { decodeText } from "@demur/outline";
import { parse, TomlError } from "smol-toml";
import type { Table } from "./layers.js";

type Toml = { text: string; table: Table } | { table?: undefined; line?: number; message: string };

const MAX_KB = 256;
const MAX_DEPTH = 32;

/** What people type in place of TOML, by the look of the line at which the parser stopped. The first match wins. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/\0/, "The file holds NUL bytes. Save it as UTF-8 text."],
  [/^[^#]*\uFFFD/, "The file is in another encoding, and this line may have curly quotes. Save it as UTF-8."],
  [/^(?:<{7}|={7}|>{7})/, "A merge conflict is still in the file. Resolve it."],
  [/^\s*(?:```|~~~)/, "A Markdown fence was copied along with the settings. Remove it."],
  [/[“”‘’„«»]/, 'The line has curly quotes. Write straight ones: "like this".'],
  [/(?![ \t])[\p{C}\p{Z}]/u, "The line has a no-break space or an invisible character. Type it again."],
  [/^\s*(?:\/\/|;)/, "A comment starts with #."],
  [/^\s*(?:\{|---|"?[\w.-]+"?\s*:)/, "Write key = value: settings are TOML, not YAML or JSON."],
  [/^[^\s=#"[]*[/\\][^\s="]*$/, "This looks like a path. Give the settings themselves, not the name of a file."],
  [/^\s*\[+[\w.-]+\]+\s*[^\s#\]]/, "Start a new line after a table's name. In YAML, write the block with |, not >."],
  [/^\s*[\w.-]+ +[\w.-][\w. -]*=/, "A key has no spaces. Join its words with underscores, as in max_tokens."],
  [/=\s*(?!true|false)(?:[Tt]rue|TRUE|[Ff]alse|FALSE|[Yy]es|[Nn]o|[Oo]n|[Oo]ff)\s*(?:#|$)/, "Write true or false."],
  [/=\s*(?:[$€.]\d|\d+(?:,\d| ?(?![eE]\d)[A-Za-z$€%]))/, "Write a plain number, such as 0.5 or 8192, with no unit."],
  [/^[^"#]*"[^"]*\\/, "A backslash in double quotes starts an escape. Write paths with forward slashes."],
  [/=\s*(?:\[\s*)?(?!true|false)[A-Za-z*~$./]/, 'Text needs quotes, as in profile = "quick".'],
];

export function readToml(content: string | Uint8Array): Toml {
  if (Buffer.byteLength(content) > MAX_KB * 1024) {
    return { message: `It is over the limit of ${MAX_KB} KB for settings. Move long instructions to REVIEW.md files.` };
  }
  // Files joined end to end have a byte order mark at the start of each part.
  const text = (typeof content === "string" ? content : decodeText(content))
    .replace(/^\uFEFF+/gm, "")
    .replace(/\r{1,2}\n|\r/g, "\n");
  try {
    const table = parse(text, { maxDepth: MAX_DEPTH, unsafeKeyBehaviour: "throw" });
    // Leaves only JSON's types. A date would otherwise be taken for an empty table.
    return { text, table: JSON.parse(JSON.stringify(table)) };
  } catch (error) {
    if (error instanceof RangeError) return { message: "Its tables are nested too deeply." };
    if (!(error instanceof TomlError)) throw error;
    return { line: error.line, message: explain(error, text.split("\n")[error.line - 1] ?? "") };
  }
}

function explain(error: TomlError, line: string): string {
  // The rest of the library's message quotes the file, which may hold a key.
  const reason = (error.message.split("\n", 1)[0] ?? "").replace("Invalid TOML document: ", "");
  if (reason.includes("unsafe property")) return '"__proto__" and "constructor" cannot be keys. Remove or rename it.';
  if (reason.includes("redefine")) return "This key or table is already defined above. Merge the two.";
  const start = line.slice(0, 200);
  const advice = SLIPS.find(([looks]) => looks.test(start))?.[1];
  return `This is not valid TOML (${reason}).${advice ? ` ${advice}` : ""}`;
}
