// A binary is never reviewed, and an interpreter runs the good lines of a file whatever lies around them. So junk alone
// makes no binary: a file that holds lines is one only if it is in a format whose real files hold lines too.
import { isUtf8 } from "node:buffer";
import { extname } from "node:path";
import { decodeText } from "@demur/engine";
import { nameKind } from "./file-names.js";
import { typedLinesIn } from "./typed-lines.js";

const HEAD_BYTES = 4096;
const SAMPLE_BYTES = 256 * 1024;
/** One byte in ten is a control character in compressed data, and more in machine code. Text has next to none. */
const ODD_SHARE = 0.05;
/** Less than this between NULs is a file header, not a program. */
const MIN_READABLE_BYTES = 8;
/** Weights and firmware have no signature, and at this size some stretch of them always reads like a line. */
const LARGE_BYTES = 2 ** 20;
const ESCAPE = 0x1b;

/** Formats that store text as it is, so that most of a real file may be lines. */
const CONTAINERS = /^(?:tar|ar|deb|cpio|pdf|sqlite|mo|zip|jar|apk|epub|od.|docx|xlsx|pptx)$/;
/** Programs often have no extension. */
const PROGRAMS = /^(?:elf|macho|wasm)$/;
/** In "FORMAT EXTENSION": a signature that junk can have by chance, or an extension that is used for anything. */
const LOOSE_MATCH = /^(?:mp[123]|aac) | (?:dat|bin|raw)$/;
/** Signatures that the library lacks, or misses in a head, in hexadecimal. */
const OTHER_SIGNATURES = Object.entries({
  pyc: /^..0[a-f]0d0a..000000/,
  pickle: /^800[2-5]/,
  npy: /^934e554d5059/,
  h5: /^89484446/,
  mo: /^de120495/,
  ds_store: /^0000000142756431/,
  jmod: /^4a4d0100/,
  bc: /^4243c0de/,
  mp3: /^4944330[2-4]00/,
});

export async function isBinary(path: string, bytes: Buffer): Promise<boolean> {
  const name = nameKind(path);
  const head = bytes.subarray(0, HEAD_BYTES);
  if (name === "text" || opensAsText(head)) return false;
  const isJunk = isMostlyJunk(bytes, name === "binary");
  if (!isJunk && name === "unknown") return false;
  const lines = typedLinesIn(bytes);
  if (lines === "none") return isJunk;

  const format = await formatOf(head);
  if (name === "binary" && CONTAINERS.test(format)) return true;
  if (!isJunk || lines === "at an end") return false;
  if (name === "binary" && bytes.length > LARGE_BYTES) return true;
  // Shells refuse a file with a NUL in its first line, as every real program has.
  if (PROGRAMS.test(format)) return /^[^\n]*\0/.test(head.toString("latin1"));
  const extension = extname(path).slice(1).toLowerCase();
  // Formats go by several extensions, and images are often saved under another's.
  return format !== "" && (format === extension || (name === "binary" && !LOOSE_MATCH.test(`${format} ${extension}`)));
}

function opensAsText(head: Buffer): boolean {
  const whole = decodeText(head);
  // The head may end in the middle of a character.
  const text = head.length === HEAD_BYTES ? whole.slice(0, -1) : whole;
  return text.startsWith("#!") || !/[^\P{Cc}\t-\r]|[\ufffd\uffff]/u.test(text);
}

/** Bytes past ASCII may be a legacy encoding, so they count only against a file that is named as a binary. */
function isMostlyJunk(bytes: Buffer, namedBinary: boolean): boolean {
  const content = withoutNuls(bytes);
  const bar = content.length * ODD_SHARE;
  let controls = 0;
  let high = 0;
  for (const byte of content) {
    if (byte >= 0x80 && byte < 0xff) high++;
    else if (byte >= 0x7f || byte < 0x09 || (byte > 0x0d && byte < 0x20 && byte !== ESCAPE)) controls++;
  }
  const padded = bytes.includes(0);
  if (!namedBinary) return padded && (content.length === 0 || controls > bar);
  return (padded && content.length < MIN_READABLE_BYTES) || controls + (isUtf8(content) ? 0 : high) > bar;
}

/** The first bytes other than NUL, however far padding pushes them back. */
function withoutNuls(bytes: Buffer): Buffer {
  const kept = Buffer.allocUnsafe(Math.min(bytes.length, SAMPLE_BYTES));
  let length = 0;
  for (let at = 0; at < bytes.length && length < kept.length; at++) if (bytes[at]) kept[length++] = bytes[at] ?? 0;
  return kept.subarray(0, length);
}

/** The usual extension of the format that a file's signature names, or "". */
async function formatOf(head: Buffer): Promise<string> {
  const [other] = OTHER_SIGNATURES.find(([, signature]) => signature.test(head.toString("hex", 0, 8))) ?? [];
  if (other) return other;
  const { fileTypeFromBuffer } = await import("file-type");
  // It throws where a format's header goes on past the head, and it also knows some formats that are text.
  const type = await fileTypeFromBuffer(head).catch(() => undefined);
  return type && !/^text\/|xml$/.test(type.mime) ? type.ext : "";
}
