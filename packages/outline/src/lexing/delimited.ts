import type { BodyReader, Form } from "./form.js";

/** Reads a comment or string that `opener` began and `close` will end. */
export function delimitedReader(text: string, form: Form, opener: string, close: string): BodyReader {
  const nested = form.nests && !opener.endsWith(close) ? opener.slice(-close.length) : undefined;
  let nesting = 0;

  /** `at` is where the closing delimiter or the interpolation begins, and `next` what follows it. */
  const findStop = (from: number): { at: number; next: number; hole?: true } => {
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
        else if (nesting-- === 0) return { at, next: at + close.length };
        else at += close.length - 1;
      } else if (nested && char === nested[0] && text.startsWith(nested, at)) {
        nesting++;
        at += nested.length - 1;
      }
    }
    return { at: text.length, next: text.length };
  };

  return (from, contents) => {
    if (close === "") {
      contents.push({ start: from - opener.length + 1, end: opener.startsWith("'") ? from - 1 : from });
      return { next: from };
    }
    const stop = findStop(from);
    contents.push({ start: from, end: stop.at });
    return stop;
  };
}
