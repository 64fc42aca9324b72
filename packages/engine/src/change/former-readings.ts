import type { FileTree } from "@demur/retrieval";

const FORMER_ENCODINGS = [
  (bytes: Buffer): string => bytes.toString("latin1"),
  (bytes: Buffer): string => new TextDecoder("utf-16le").decode(bytes),
  (bytes: Buffer): string => new TextDecoder("utf-16be").decode(bytes),
];

/**
 * Release 0.1.0 guessed encodings, and stored hashes of lines as it read them. These are the readings that it could
 * have chosen for those of `texts` that did not decode cleanly. They serve only to find such a hash again, so that its
 * finding does not count as edited. Nobody is shown them.
 */
export async function formerReadings(
  texts: ReadonlyMap<string, string>,
  openTree: () => FileTree | undefined,
): Promise<Map<string, () => string[]>> {
  const readings = new Map<string, () => string[]>();
  const unclean = [...texts].flatMap(([path, text]) => (/[\0\ufffd]/.test(text) ? [path] : []));
  if (unclean.length === 0) return readings;
  for await (const { path, bytes } of openTree()?.read(unclean) ?? []) {
    const own = Buffer.from(bytes ?? []);
    // Without its NULs, the text is also what UTF-32 gives for ASCII.
    const narrowed = (): string => texts.get(path)?.replaceAll("\0", "") ?? "";
    readings.set(path, () => [...FORMER_ENCODINGS.map((decode) => decode(own)), narrowed()]);
  }
  return readings;
}
