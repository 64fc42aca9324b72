import { createHash } from "node:crypto";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

export type Opened = { kind: "found"; value: unknown } | { kind: "absent" } | { kind: "malformed"; detail: string };

type Label = "state" | "finding";

const VERSION = "1";
const CHECKSUM_BYTES = 4;
const MAX_INFLATED_BYTES = 32 * 1024 * 1024;
const QUICK_LEVEL = 5;
/** Brotli's best level takes about a second a megabyte, and a text this long will not fit a review anyway. */
const BEST_LEVEL_UP_TO_BYTES = 256 * 1024;

/**
 * Wraps a value in an HTML comment. Base64url has no ">", so nothing inside can close it. The slow level of compression
 * is used only for a text that would be longer than `room` without it.
 */
export function seal(label: Label, value: unknown, room: number = Number.POSITIVE_INFINITY): string {
  const json = Buffer.from(JSON.stringify(value));
  const sealedAt = (level: number): string => {
    const packed = brotliCompressSync(json, { params: { [constants.BROTLI_PARAM_QUALITY]: level } });
    return `<!-- demur:${label}:v${VERSION} ${Buffer.concat([checksum(packed), packed]).toString("base64url")} -->`;
  };
  const quick = sealedAt(QUICK_LEVEL);
  return quick.length <= room || json.length > BEST_LEVEL_UP_TO_BYTES ? quick : sealedAt(constants.BROTLI_MAX_QUALITY);
}

/** Reads only the comment that ends `body`: text before it may quote anyone. */
export function open(label: Label, body: string): Opened {
  const prefix = `<!-- demur:${label}:`;
  const start = body.lastIndexOf(prefix);
  if (start < 0) return { kind: "absent" };

  const [, version, payload] = /^v(\d+) ([\w-]+) -->$/.exec(body.slice(start + prefix.length).trimEnd()) ?? [];
  if (!payload) return malformed("it is cut short, or text follows it");
  if (version !== VERSION) return malformed("it has a format that this version of demur does not know");

  const bytes = Buffer.from(payload, "base64url");
  const packed = bytes.subarray(CHECKSUM_BYTES);
  // Brotli has no checksum of its own, and one changed character can inflate to different, valid state.
  if (!checksum(packed).equals(bytes.subarray(0, CHECKSUM_BYTES))) return malformed("its checksum does not match");
  try {
    const json = brotliDecompressSync(packed, { maxOutputLength: MAX_INFLATED_BYTES });
    return { kind: "found", value: JSON.parse(json.toString()) };
  } catch {
    return malformed("its payload cannot be unpacked");
  }
}

function checksum(bytes: Uint8Array): Buffer {
  return createHash("sha256").update(bytes).digest().subarray(0, CHECKSUM_BYTES);
}

function malformed(detail: string): Opened {
  return { kind: "malformed", detail };
}
