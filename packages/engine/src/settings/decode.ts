import { decodeText } from "@demur/outline";

/** The text of a settings file, with plain line feeds and no byte order mark. */
export function decodeSettings(content: string | Uint8Array): string {
  const text = typeof content === "string" ? content : decodeText(content);
  return (
    text
      // Files joined end to end have a mark at the start of each part.
      .replace(/^\uFEFF+/gm, "")
      .replace(/\r{1,2}\n|\r/g, "\n")
  );
}
