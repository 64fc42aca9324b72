import { findBinaries } from "./binary.js";
import { decodeText } from "./encoding.js";
import type { ObjectStore } from "./objects.js";
import { blobOf, MAX_TEXT_BYTES } from "./patch.js";

export async function readTexts(
  store: ObjectStore,
  revision: string,
  paths: readonly string[],
): Promise<Map<string, string>> {
  if (paths.length === 0) return new Map();
  const files = await store.files(revision);
  const blobs = paths.flatMap((path) => blobOf(path, files.get(path)) ?? []);
  const sizes = await store.sizes(blobs.map(({ id }) => id));
  const isBinary = await findBinaries(store, blobs);
  const wanted = blobs.filter((blob) => !isBinary(blob) && (sizes.get(blob.id) ?? 0) <= MAX_TEXT_BYTES);
  const texts = new Map<string, string>();
  for await (const { id, bytes } of store.blobs([...new Set(wanted.map(({ id }) => id))]))
    texts.set(id, decodeText(bytes));
  return new Map(wanted.map(({ id, path }) => [path, texts.get(id) ?? ""]));
}

export async function readBytes(store: ObjectStore, revision: string, path: string): Promise<Uint8Array | undefined> {
  const blob = blobOf(path, (await store.files(revision)).get(path));
  for await (const { bytes } of store.blobs(blob ? [blob.id] : [])) return bytes;
  return undefined;
}
