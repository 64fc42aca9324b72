// Brotli's best level, which a host needs to stay under its size limit, would be a third of a history's cost.
// These write the same envelope at the quickest level. Runs read it with the real decoder.
import { createHash } from "node:crypto";
import { brotliCompressSync, constants } from "node:zlib";
import type { Page } from "../../packages/engine/tests/kit/index.js";

const QUICKEST = {
  params: { [constants.BROTLI_PARAM_QUALITY]: 0, [constants.BROTLI_PARAM_LGWIN]: 10 },
  chunkSize: 2048,
};

export const QUICK_CODEC: Page["codec"] = {
  fitMarker: (marker) => ({ text: seal("state", marker), overflowed: false, dropped: 0 }),
  encodeTag: (tag) => seal("finding", tag),
};

function seal(label: string, value: unknown): string {
  const packed = brotliCompressSync(JSON.stringify(value), QUICKEST);
  const checksum = createHash("sha256").update(packed).digest().subarray(0, 4);
  return `<!-- demur:${label}:v1 ${Buffer.concat([checksum, packed]).toString("base64url")} -->`;
}
