import type { BodyReader } from "./form.js";

const IN_TEXT = /[<{]/g;
const IN_TAG = /[<>{"']|\/[/*]/g;
const CLOSERS: Record<string, string> = { '"': '"', "'": "'", "//": "\n", "/*": "*/" };

/** Reads a JSX element from just after its `<`. Text and attribute values are its contents; tags stay code. */
export function markupReader(text: string): BodyReader {
  let elements = 0;
  // More than one inside the type arguments of `<List<Item> />`, and none in text.
  let angles = 1;
  let closing = false;

  return (from, contents) => {
    for (let at = from; ; ) {
      const pattern = angles > 0 ? IN_TAG : IN_TEXT;
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) return { next: text.length };
      const { 0: mark, index } = match;
      if (angles === 0) contents.push({ start: at, end: index, betweenTags: true });
      at = index + mark.length;

      const closer = CLOSERS[mark];
      if (closer) {
        const end = text.indexOf(closer, at);
        if (end < 0) return { next: text.length };
        contents.push({ start: at, end });
        at = end + closer.length;
      } else if (mark === "{") {
        return { next: at, hole: true };
      } else if (mark === "<") {
        if (angles++ === 0) closing = text[at] === "/";
      } else if (--angles === 0) {
        if (closing) elements--;
        else if (text[index - 1] !== "/") elements++;
        if (elements <= 0) return { next: at };
      }
    }
  };
}
