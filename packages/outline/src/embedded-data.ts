const HEADER =
  /\bdata:((?:image|font)\\?\/[\w.+-]{1,40}|application\\?\/(?:(?:x-)?font-[\w-]{1,20}|vnd\.ms-fontobject))((?:;[\w=.-]{1,40}){0,4}),/gi;
// Neither holds a quote, a bracket or a space, so no code around a URI can be taken for its data.
const BASE64 = /[A-Za-z\d+/]*={0,2}/y;
const PERCENT_ENCODED = /[\w%.~/+-]*/y;
/** Editors wrap base64 with white space or its escapes, and some JSON has a backslash before each slash. */
const JOINT = /(?:\s|&#(?:1[03]|x[ad]);|\\[rn]){1,80}|\\(?=\/)/iy;
const WRAPPED = { least: 60, most: 256 };
const SHORTEST = 256;

const PLACEHOLDER = /\[\d+ bytes left out]/;
const NOT_TEXT = /[^\P{Cc}\s]|\ufffd/gu;
/** Whatever lets an SVG run code, bring in another document, or spell either so that it is not seen. */
const ACTIVE_SVG =
  /(?<!de)script|[\s"'/]on\w{1,30}\s*=|foreignObject|xhtml|stylesheet|<!ENTITY|&#(?!1[03];)|attributeName\s*=\s*.[\w:]{0,20}(?:href|on)|href\s*=\s*["'](?!#|data:)|data:(?!image\/(?:png|jpeg|gif|webp);|font\/)/i;

/**
 * Replaces the data of each long `data:` URI of an image or a font by its size. Line breaks stay where they are.
 * The stated type is not believed: data that reads as text, or an SVG that can run code, is kept.
 */
export function withoutEmbeddedData(text: string): string {
  // This is called for each line of a change, and `matchAll` is slow to set up.
  if (!opensEmbeddedData(text)) return text;
  let [shown, kept, scanned] = ["", 0, 0];
  for (const { 0: header, 1: type = "", 2: parameters = "", index } of text.matchAll(HEADER)) {
    if (index < scanned) continue;
    const start = index + header.length;
    const isBase64 = /;base64$/i.test(parameters);
    const pieces = isBase64 ? base64At(text, start) : [matchAt(PERCENT_ENCODED, text, start)];
    const data = pieces.join("");
    scanned = start + data.length;
    if (data.length < SHORTEST) continue;
    const bytes = isBase64
      ? Buffer.from(pieces.filter((_, at) => at % 2 === 0).join(""), "base64")
      : Buffer.from(unescape(data), "latin1");
    if (!(/svg/i.test(type) ? isStillSvg : isBinary)(bytes.toString())) continue;
    shown += `${text.slice(kept, start)}[${bytes.length} bytes left out]${data.replace(/[^\n]+/g, "")}`;
    kept = scanned;
  }
  return shown + text.slice(kept);
}

/** Whether the `data:` URI of an image or a font begins in a text. */
export function opensEmbeddedData(text: string): boolean {
  return text.search(HEADER) >= 0;
}

/** Whether a text holds what `withoutEmbeddedData` writes in the place of data. */
export function holdsDataPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}

/** Runs of base64 and the joints between them, in turn. A short last line is left, as it may be a word. */
function base64At(text: string, start: number): string[] {
  let run = matchAt(BASE64, text, start);
  const pieces = [run];
  for (let at = start + run.length; !run.endsWith("="); ) {
    const joint = matchAt(JOINT, text, at);
    const next = joint && matchAt(BASE64, text, at + joint.length);
    const isWrapped = next.length >= WRAPPED.least && Math.max(run.length, next.length) <= WRAPPED.most;
    if (joint !== "\\" && !isWrapped) break;
    pieces.push(joint, next);
    at += joint.length + next.length;
    run = next;
  }
  return pieces;
}

function matchAt(sticky: RegExp, text: string, at: number): string {
  sticky.lastIndex = at;
  return sticky.exec(text)?.[0] ?? "";
}

function isStillSvg(content: string): boolean {
  return /^\s*</.test(content) && content.trimEnd().endsWith("</svg>") && !ACTIVE_SVG.test(content);
}

function isBinary(content: string): boolean {
  return !/<script|<\?php/i.test(content) && content.replace(NOT_TEXT, "").length < content.length * 0.8;
}
