import { isUtf8 } from "node:buffer";

type Encoding = "utf8" | "utf8-bom" | "utf16le" | "utf16be" | "utf32" | "latin1";

/** So many pairs of ASCII bytes in a row are ASCII text, not the Chinese characters that UTF-16 makes of them. */
const HIDDEN_ASCII_PAIRS = 10;
/** Kana (U+30xx) and box drawing (U+25xx) do come in long runs of such pairs. */
const ASCII_LOOKING_BLOCKS = [0x30, 0x25];

/** A function of the bytes alone, so a file has the same lines wherever it is read. */
export function encodingOf(bytes: Buffer): Encoding {
  const wide = utf32Points(bytes) ? "utf32" : utf16Order(bytes);
  if (wide) return wide;
  if (!isUtf8(bytes)) return "latin1";
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? "utf8-bom" : "utf8";
}

export function decodeText(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  if (encoding === "utf8" || encoding === "latin1") return bytes.toString(encoding);
  if (encoding === "utf8-bom") return bytes.toString("utf8", 3);
  if (encoding === "utf32")
    return Array.from(utf32Points(bytes) ?? [], (point) => String.fromCodePoint(point)).join("");
  const units = Buffer.from(bytes.subarray(0, bytes.length & ~1));
  if (encoding === "utf16be") units.swap16();
  // The trip through UTF-8 replaces lone surrogates, as it does on the way to a patch.
  return Buffer.from(units.toString("utf16le").replace(/^\ufeff/, "")).toString();
}

/** A path as `Git.fields` gives it, one character for each byte, made readable. */
export function decodePath(raw: string): string {
  if (!/[\x80-\xff]/.test(raw)) return raw;
  const bytes = Buffer.from(raw, "latin1");
  return isUtf8(bytes) ? bytes.toString() : raw;
}

/** The characters after a UTF-32 byte order mark, if all of them are characters. */
function utf32Points(bytes: Buffer): Uint32Array | undefined {
  const mark = bytes.length >= 4 && bytes.length % 4 === 0 ? bytes.readUInt32BE(0) : 0;
  if (mark !== 0xfffe0000 && mark !== 0xfeff) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset + 4, bytes.length - 4);
  const points = new Uint32Array(view.byteLength / 4).map((_zero, at) => view.getUint32(at * 4, mark !== 0xfeff));
  return points.every((point) => point < 0xd800 || (point > 0xdfff && point <= 0x10ffff)) ? points : undefined;
}

export function utf16Order(bytes: Buffer): "utf16le" | "utf16be" | undefined {
  const mark = bytes.length >= 2 ? bytes.readUInt16BE(0) : 0;
  if (mark !== 0xfffe && mark !== 0xfeff && !bytes.includes(0)) return undefined;
  if (mark !== 0xfeff && readsAsUtf16(bytes, 1, mark === 0xfffe)) return "utf16le";
  if (mark !== 0xfffe && readsAsUtf16(bytes, 0, mark === 0xfeff)) return "utf16be";
  return undefined;
}

/** A byte order mark is not believed on its own word: in front of ASCII, it would turn code into nonsense. */
function readsAsUtf16(bytes: Buffer, highOffset: 0 | 1, marked: boolean): boolean {
  let asciiUnits = 0;
  let run = 0;
  for (let at = 0; at + 1 < bytes.length; at += 2) {
    const high = bytes[at + highOffset] ?? 0;
    const low = bytes[at + 1 - highOffset] ?? 0;
    if (high === 0 && isAsciiText(low)) asciiUnits++;
    run = isAsciiText(high) && isAsciiText(low) && !ASCII_LOOKING_BLOCKS.includes(high) ? run + 1 : 0;
    if (run === HIDDEN_ASCII_PAIRS) return false;
  }
  return marked || (asciiUnits > 1 && asciiUnits * 2 > bytes.length / 2);
}

export function isAsciiText(byte: number): boolean {
  return (byte >= 0x20 && byte < 0x7f) || (byte >= 0x09 && byte <= 0x0d);
}
