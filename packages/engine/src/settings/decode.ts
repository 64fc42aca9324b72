/** The text of a file however an editor or shell saved it, with plain line feeds and no byte order mark. */
export function decodeSettings(content: string | Uint8Array): string {
  const text = typeof content === "string" ? content : decodeBytes(content);
  return (
    text
      // Files joined end to end have a mark at the start of each part.
      .replace(/^\uFEFF+/gm, "")
      .replace(/\r{1,2}\n|\r/g, "\n")
  );
}

function decodeBytes(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // Settings open with an ASCII character, so a zero byte gives UTF-16 away even without its mark.
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return decodeAs("utf-16le", bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return decodeAs("utf-16be", bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const marked = first === 0xef && second === 0xbb && bytes[2] === 0xbf;
    return decodeAs("windows-1252", bytes.subarray(marked ? 3 : 0));
  }
}

function decodeAs(encoding: string, bytes: Uint8Array): string {
  // Some releases of Node read windows-1252 as ISO 8859-1, losing its quotes and dashes, unless they stream.
  const decoder = new TextDecoder(encoding);
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}
