import { commentFormsOf } from "./languages.js";
import type { Span } from "./lexing/form.js";
import { blockComment, C, CSHARP, GO, PHP, PYTHON } from "./lexing/forms.js";
import { scan, type Whole } from "./lexing/scan.js";
import { blank } from "./lexing/source.js";
import { MAX_LENGTH } from "./outline.js";

/** Markup around a script, each with comments of its own. */
const COMPONENT = /\.(?:vue|svelte|astro|blade\.php)$/i;
const MARKUP_COMMENTS = [blockComment(/<!--/, "-->"), blockComment(/\{\{--(?=\s)/, "--}}")];

/**
 * The text with its comments turned to spaces, and with them what people write in their place: docstrings, and code
 * under `#if 0`. Offsets and lines stay as they are.
 */
export function withoutComments(path: string, text: string): string {
  if (text.length > MAX_LENGTH) return text;
  const forms = commentFormsOf(path, text);
  const script = COMPONENT.test(path) ? blank(text, scan(text, MARKUP_COMMENTS).comments) : text;
  const { wholes, comments } = scan(script, forms);
  // The outline passes over a shebang, a Go directive and a PHP file's output as it does over comments, but they have an effect.
  const isInert = ({ start }: Span): boolean =>
    !(start === 0 && script.startsWith("#!")) &&
    !(forms === GO && script.startsWith("//go:", start)) &&
    !(forms === PHP && /[?<]/.test(script.charAt(start)));
  const code = blank(script, comments.filter(isInert));
  if (forms === PYTHON) return blank(code, docstringsIn(code, wholes));
  return forms === C || forms === CSHARP ? blank(code, disabledIn(code)) : code;
}

/** Strings in triple quotes that are a statement of their own. */
function docstringsIn(code: string, wholes: readonly Whole[]): Span[] {
  const spans: Span[] = [];
  const endsLine = /[ \t\r]*(?:\n|$)/y;
  let depth = 0;
  let from = 0;
  for (const { kind, start, end } of wholes) {
    if (kind !== "string") continue;
    const before = code.slice(from, start);
    depth += before.replace(/[^([{]/g, "").length - before.replace(/[^)\]}]/g, "").length;
    const lineStart = before.lastIndexOf("\n") + 1;
    const startsLine = (lineStart > 0 || from === 0) && /^[ \t]*[rRuU]?$/.test(before.slice(lineStart));
    const isContinued = depth > 0 || /\\\r?\n$/.test(before.slice(Math.max(0, lineStart - 3), lineStart));
    endsLine.lastIndex = end;
    if (startsLine && !isContinued && /^(?:"""|''')/.test(code.slice(start, start + 3)) && endsLine.test(code)) {
      spans.push({ start: from + lineStart, end });
    }
    from = end;
  }
  return spans;
}

/** From each `#if 0` through its `#endif`, or up to its `#else`. */
function disabledIn(code: string): Span[] {
  const spans: Span[] = [];
  let start = 0;
  let depth = 0;
  for (const { 0: line, 1: word, index } of code.matchAll(/^[ \t]*#[ \t]*(if|el|endif).*/gm)) {
    if (depth === 0) {
      if (/^\s*#\s*if\s+(?:0|false)\s*$/.test(line)) [start, depth] = [index, 1];
    } else if (word === "if") depth++;
    else if (depth === 1) {
      spans.push({ start, end: word === "el" ? index : index + line.length });
      depth = 0;
    } else if (word === "endif") depth--;
  }
  return spans;
}
