import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/**
 * The one way in which a file's bytes become text, which is the Encoding Standard's "decode": a byte order mark is
 * honoured and dropped, anything else is UTF-8, and what does not decode becomes U+FFFD.
 */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}
