import { delimitedReader } from "./delimited.js";
import type { BodyReader, Contents, Form, Span } from "./form.js";
import { heredocFinder } from "./heredocs.js";
import { markupReader } from "./markup.js";

export interface Whole extends Span {
  kind: Form["kind"];
}

export interface Scan {
  /** Comments and strings with their delimiters and all that they interpolate, in order. */
  wholes: Whole[];
  /** Comments, and the stretches of strings that are neither delimiters nor code, in order. */
  contents: Contents[];
  /** Every comment, also those in interpolated code. One that is all of a JSX expression includes its braces. */
  comments: Span[];
}

/** A comment or string whose end has not been reached. */
interface Open {
  form: Form;
  start: number;
  readOn: BodyReader;
  /** How many brackets are open in the code that it is interpolating. */
  brackets: number;
}

const patterns = new WeakMap<readonly Form[], { plain: RegExp; inHole: RegExp }>();

/** Finds the comments and strings of a text in one pass. */
export function scan(text: string, forms: readonly Form[]): Scan {
  const result: Scan = { wholes: [], contents: [], comments: [] };
  if (forms.length === 0) return result;
  const { plain, inHole } = patternsFor(forms);
  const heredocs = heredocFinder(text);
  const interpolating: Open[] = [];
  let at = 0;

  const record = (kind: Form["kind"], start: number, end: number): void => {
    if (kind !== "string") result.contents.push({ start, end });
    if (kind === "comment") result.comments.push(withOwnBraces({ start, end }, text, interpolating.at(-1)));
    if (interpolating.length === 0) result.wholes.push({ kind, start, end });
  };
  const read = (open: Open): void => {
    const { next, hole } = open.readOn(at, open.form.kind === "comment" ? [] : result.contents);
    at = next;
    if (hole) interpolating.push({ ...open, brackets: 1 });
    else record(open.form.kind, open.start, at);
  };

  // Kept while heredoc bodies are passed over, since searching again after each of them would be quadratic.
  let match: RegExpExecArray | null | undefined;
  for (;;) {
    const pattern = interpolating.length > 0 ? inHole : plain;
    pattern.lastIndex = at;
    if (match === undefined || (match && match.index < at)) match = pattern.exec(text);
    const body = heredocs.takeBefore(match?.index ?? text.length);
    if (body) {
      if (body.start >= at) record("heredoc", body.start, body.end);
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
      if (form.kind === "heredoc") heredocs.announce(at, close);
      else {
        const readOn = form.markup ? markupReader(text) : delimitedReader(text, form, opener, close);
        read({ form, start, readOn, brackets: 0 });
      }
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

function withOwnBraces({ start, end }: Span, text: string, host: Open | undefined): Span {
  const isAlone = host?.form.markup && host.brackets === 1 && text[start - 1] === "{" && text[end] === "}";
  return isAlone ? { start: start - 1, end: end + 1 } : { start, end };
}

/** Counts a bracket or colon of interpolated code, and says whether the string goes on after it. */
function endsHole(host: Open, mark: string): boolean {
  if (mark === ":") return host.form.formats === true && host.brackets === 1;
  if ("[]".includes(mark) && !host.form.formats) return false;
  host.brackets += "([{".includes(mark) ? 1 : -1;
  return host.brackets === 0;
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
