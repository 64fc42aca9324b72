import type { FileTree } from "@demur/retrieval";
import type { EnvVeil } from "../secrets/env-veil.js";

const FORMER_ENCODINGS = [
  (bytes: Buffer): string => bytes.toString("latin1"),
  (bytes: Buffer): string => new TextDecoder("utf-16le").decode(bytes),
  (bytes: Buffer): string => new TextDecoder("utf-16be").decode(bytes),
];

/**
 * How earlier releases may have read some of `texts` when they stored a hash: with the values of a `.env` file, or in an
 * encoding that they guessed. These readings serve only to find such a hash again, so that its finding does not count as
 * edited. Nobody is shown them.
 */
export async function formerReadings(
  texts: ReadonlyMap<string, string>,
  openTree: () => FileTree | undefined,
  veil?: EnvVeil,
): Promise<Map<string, () => string[]>> {
  const readings = new Map<string, () => string[]>();
  for (const [path, text] of texts) if (veil?.covers(path)) readings.set(path, () => [veil.lift(path, text)]);
  const unclean = [...texts].flatMap(([path, text]) => (/[\0\ufffd]/.test(text) ? [path] : []));
  if (unclean.length === 0) return readings;
  for await (const { path, bytes } of openTree()?.read(unclean) ?? []) {
    const [own, lifted] = [Buffer.from(bytes ?? []), readings.get(path)];
    // Without its NULs, the text is also what UTF-32 gives for ASCII.
    const narrowed = (): string => texts.get(path)?.replaceAll("\0", "") ?? "";
    readings.set(path, () => [...(lifted?.() ?? []), ...FORMER_ENCODINGS.map((decode) => decode(own)), narrowed()]);
  }
  return readings;
}
