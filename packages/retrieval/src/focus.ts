/** Languages in which brackets alone give the structure, so that leaving a statement out moves nothing else. */
const BRACED = /\.(?:[cm]?[jt]sx?|[ch](?:pp|xx)?|cc|hh|cs|java|kt|go|rs|php|swift|dart)$/;
// Lines that bear on the statements after them.
const FAR_REACHING = /^[ \t]*(?:#[ \t]*(?:if|el|endif)|namespace\b|package\b)/gm;
// Most parentheses hold no other mark. Passing over such a pair at once halves the marks that are looked at.
const BRACKET_OR_END = /\((?![^()[\]{};]{0,200}\))|\)(?<!\([^()[\]{};]{0,200}\))|[[\]{}]|;(?=\r?\n)/g;
const BLANK_LINE_NEXT = /\r?\n\r?\n/y;
const LINE_END_NEXT = /\r?\n/y;
const ONLY_INDENT_BEFORE = /(?<=\n[ \t]{0,80})/y;

/**
 * The text without the statements that have no bearing on `offsets`, every line still at its number. Its outline says
 * the same about those places as the whole file's, for a fraction of the work. Text is only ever left out from the
 * end of one statement to the end of another in the same block.
 */
export function focus(path: string, text: string, code: string, offsets: readonly number[]): string {
  if (!BRACED.test(path)) return text;
  const isC = path.endsWith(".c");
  const kept = [...offsets, ...Array.from(code.matchAll(FAR_REACHING), ({ index }) => index)].sort((a, b) => a - b);
  const dropped: { start: number; end: number }[] = [];
  const outerStarts: (number | undefined)[] = [];
  let start: number | undefined;
  let passed = 0;

  // Unlike matchAll, test builds no array for each of the many marks.
  for (BRACKET_OR_END.lastIndex = 0; BRACKET_OR_END.test(code); ) {
    const end = BRACKET_OR_END.lastIndex;
    const index = end - 1;
    const mark = code[index];
    if (mark === "(" || mark === "[" || mark === "{") {
      outerStarts.push(start);
      start = undefined;
      continue;
    }
    if (mark !== ";") start = outerStarts.pop();
    // A brace that does not open its line may close an interpolation, and the line break lie inside a string.
    if (mark !== ";" && !(mark === "}" && matchesAt(ONLY_INDENT_BEFORE, text, index))) continue;
    // An "else" may follow a brace, and old C declares parameters between a function's name and its body.
    const mayGoOn = mark === "}" || (isC && outerStarts.length === 0);
    if (!matchesAt(mayGoOn ? BLANK_LINE_NEXT : LINE_END_NEXT, text, end)) continue;
    while ((kept[passed] ?? end) < end) passed++;
    if (start !== undefined && (kept[passed - 1] ?? -1) < start) {
      while ((dropped.at(-1)?.start ?? -1) >= start) dropped.pop();
      dropped.push({ start, end });
    }
    start = end;
  }

  let result = "";
  let copied = 0;
  for (const { start, end } of dropped) {
    result += text.slice(copied, start) + text.slice(start, end).replace(/[^\n]+/g, "");
    copied = end;
  }
  return result + text.slice(copied);
}

function matchesAt(sticky: RegExp, text: string, offset: number): boolean {
  sticky.lastIndex = offset;
  return sticky.test(text);
}
