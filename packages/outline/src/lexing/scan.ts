import type { Form, Span } from "./form.js";
import { heredocFinder } from "./heredocs.js";

export interface Whole extends Span {
  kind: Form["kind"];
}

export interface Scan {
  /** Comments and strings with their delimiters and all that they interpolate, in order. */
  wholes: Whole[];
  /** Comments, and the stretches of strings that are neither delimiters nor code, in order. */
  contents: Span[];
}

/** A comment or string whose end has not been reached. */
interface Open {
  form: Form;
  start: number;
  close: string;
  /** What takes one more `close` to undo. */
  nested: string | undefined;
  nesting: number;
  /** How many brackets are open in the code that it is interpolating. */
  brackets: number;
}

const patterns = new WeakMap<readonly Form[], { plain: RegExp; inHole: RegExp }>();

/** Finds the comments and strings of a text in one pass. */
export function scan(text: string, forms: readonly Form[]): Scan {
  const result: Scan = { wholes: [], contents: [] };
  if (forms.length === 0) return result;
  const { plain, inHole } = patternsFor(forms);
  const heredocs = heredocFinder(text);
  const interpolating: Open[] = [];
  let at = 0;

  const record = (kind: Form["kind"], whole: Span, content: Span): void => {
    result.contents.push(kind === "comment" ? whole : content);
    if (interpolating.length === 0) result.wholes.push({ kind, start: whole.start, end: whole.end });
  };
  const read = (open: Open): void => {
    const stop = readBody(text, at, open);
    const content = { start: at, end: stop.at };
    at = stop.next;
    if (stop.hole) {
      result.contents.push(content);
      open.brackets = 1;
      interpolating.push(open);
    } else record(open.form.kind, { start: open.start, end: at }, content);
  };

  // Kept while heredoc bodies are passed over, since searching again after each of them would be quadratic.
  let match: RegExpExecArray | null | undefined;
  for (;;) {
    const pattern = interpolating.length > 0 ? inHole : plain;
    pattern.lastIndex = at;
    if (match === undefined || (match && match.index < at)) match = pattern.exec(text);
    const body = heredocs.takeBefore(match?.index ?? text.length);
    if (body) {
      if (body.start >= at) record("heredoc", body, body);
      at = Math.max(at, body.end);
      continue;
    }
    if (!match) break;

    const { 0: opener, index: start } = match;
    const form = forms[match.indexOf(opener, 1) - 1];
    match = undefined;
    at = start + opener.length;
    if (form) {
      const close = typeof form.close === "string" ? form.close : form.close(opener);
      const nested = form.nests && !opener.endsWith(close) ? opener.slice(-close.length) : undefined;
      if (form.kind === "heredoc") heredocs.announce(at, close);
      else if (close === "") record(form.kind, { start, end: at }, { start: start + 1, end: contentEnd(opener, at) });
      else read({ form, start, close, nested, nesting: 0, brackets: 0 });
      continue;
    }
    const host = interpolating.at(-1);
    if (!host || !endsHole(host, opener)) continue;
    interpolating.pop();
    read(host);
  }
  const [unclosed] = interpolating;
  if (unclosed) result.wholes.push({ kind: "string", start: unclosed.start, end: text.length });
  return result;
}

/** Counts a bracket or colon of interpolated code, and says whether the string goes on after it. */
function endsHole(host: Open, mark: string): boolean {
  if (mark === ":") return host.form.formats === true && host.brackets === 1;
  if ("[]".includes(mark) && !host.form.formats) return false;
  host.brackets += "([{".includes(mark) ? 1 : -1;
  return host.brackets === 0;
}

function contentEnd(atom: string, end: number): number {
  return atom.startsWith("'") ? end - 1 : end;
}

function patternsFor(forms: readonly Form[]): { plain: RegExp; inHole: RegExp } {
  let known = patterns.get(forms);
  if (!known) {
    const openers = forms.map((form) => `(${form.open.source})`).join("|");
    known = { plain: new RegExp(openers, "gm"), inHole: new RegExp(`${openers}|[()[\\]{}:]`, "gm") };
    patterns.set(forms, known);
  }
  return known;
}

/** Reads on to the closing delimiter or the next interpolation: `at` is where that begins, and `next` what follows. */
function readBody(text: string, from: number, open: Open): { at: number; next: number; hole?: true } {
  const { form, close, nested } = open;
  if (form.kind === "comment" && !nested) {
    const at = text.indexOf(close, from);
    if (at < 0) return { at: text.length, next: text.length };
    return { at, next: form.multiline ? at + close.length : at };
  }
  let inClass = false;
  for (let at = from; at < text.length; at++) {
    const char = text[at];
    if (char === form.hole?.[0] && form.hole && text.startsWith(form.hole, at)) {
      if (!text.startsWith("{{", at)) return { at, next: at + form.hole.length, hole: true };
      at++;
    } else if (char === "\\" && form.escapes) {
      if (text.startsWith("\r\n", at + 1)) at += 2;
      // A backslash does not escape the bare brace that begins an interpolation.
      else if (text[at + 1] !== form.hole) at++;
    } else if (char === "\n" && !form.multiline) {
      return { at, next: at };
    } else if (form.classes && (inClass || char === "[")) {
      inClass = char !== "]";
    } else if (char === close[0] && text.startsWith(close, at)) {
      if (form.doubles && text[at + 1] === close) at++;
      // In """a"""" the string ends with a quote of its own.
      else if (close === '"""' && !form.escapes && text[at + 3] === '"') continue;
      else if (open.nesting-- === 0) return { at, next: at + close.length };
      else at += close.length - 1;
    } else if (nested && char === nested[0] && text.startsWith(nested, at)) {
      open.nesting++;
      at += nested.length - 1;
    }
  }
  return { at: text.length, next: text.length };
}
