import { isUtf8 } from "node:buffer";
import { decodeText, isAsciiText, utf16Order } from "./encoding.js";
import { type NameKind, nameKind } from "./file-names.js";
import type { ObjectStore } from "./objects.js";

export interface NamedBlob {
  id: string;
  path: string;
}

const HEAD_BYTES = 4096;
const SAMPLE_BYTES = 256 * 1024;
/** One byte in ten is a control character in compressed data, and more in machine code. Text has next to none. */
const ODD_SHARE = 0.05;
/** Less than this between NULs is a file header, not a program. */
const MIN_READABLE_BYTES = 16;
const ESCAPE = 0x1b;

/**
 * Tells which of `blobs` are real binaries, holding only a sample of one at a time. A binary is never reviewed, so the
 * test is one that source code cannot be dressed up to pass: names, NULs and magic numbers alone decide nothing.
 */
export async function findBinaries(
  store: ObjectStore,
  blobs: readonly NamedBlob[],
): Promise<(blob: NamedBlob) => boolean> {
  const doubtful = new Set(blobs.filter(({ path }) => nameKind(path) !== "text").map(({ id }) => id));
  const binaryUnder = new Map<string, NameKind[]>();
  let sample = new Sample();
  for await (const { id, bytes, last } of store.pieces([...doubtful])) {
    sample.add(bytes);
    if (!last) continue;
    binaryUnder.set(id, sample.binaryUnder());
    sample = new Sample();
  }
  return ({ id, path }: NamedBlob): boolean => binaryUnder.get(id)?.includes(nameKind(path)) ?? false;
}

class Sample {
  private head = Buffer.alloc(0);
  /** The first bytes other than NUL, however far padding pushes them back. */
  private readonly kept: Buffer[] = [];
  private keptBytes = 0;
  private padded = false;

  add(bytes: Buffer): void {
    if (this.head.length < HEAD_BYTES) {
      this.head = Buffer.concat([this.head, bytes.subarray(0, HEAD_BYTES - this.head.length)]);
    }
    const kept = Buffer.allocUnsafe(Math.min(bytes.length, SAMPLE_BYTES - this.keptBytes));
    let length = 0;
    for (let at = 0; at < bytes.length && length < kept.length; at++) {
      const byte = bytes[at] ?? 0;
      if (byte === 0) this.padded = true;
      else kept[length++] = byte;
    }
    if (length > 0) this.kept.push(Buffer.from(kept.subarray(0, length)));
    this.keptBytes += length;
  }

  /** The kinds of name under which this content is a binary. A binary's name lowers the bar, but is never enough. */
  binaryUnder(): NameKind[] {
    const content = Buffer.concat(this.kept);
    if (content.toString("latin1", 0, 2) === "#!" || this.isUtf16Text()) return [];
    const bar = content.length * ODD_SHARE;
    let controls = 0;
    let high = 0;
    for (const byte of content) {
      if (byte >= 0x80 && byte < 0xff) high++;
      else if (!isAsciiText(byte) && byte !== ESCAPE) controls++;
    }
    if (this.padded && (content.length === 0 || controls > bar)) return ["binary", "unknown"];
    const headerOnly = this.padded && content.length < MIN_READABLE_BYTES;
    return headerOnly || controls + (isUtf8Prefix(content) ? 0 : high) > bar ? ["binary"] : [];
  }

  private isUtf16Text(): boolean {
    if (!utf16Order(this.head)) return false;
    // The head may end in the middle of a character.
    return !/[^\P{Cc}\t-\r]|[\ufffd\uffff]/u.test(decodeText(this.head).slice(0, -1));
  }
}

function isUtf8Prefix(bytes: Buffer): boolean {
  const cuts = bytes.length === SAMPLE_BYTES ? [0, 1, 2, 3] : [0];
  return cuts.some((cut) => isUtf8(bytes.subarray(0, bytes.length - cut)));
}
