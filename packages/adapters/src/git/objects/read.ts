import { decodeText } from "@demur/engine";
import { isBinary } from "./binary.js";
import { blobIdOf } from "./listing.js";
import type { ObjectStore } from "./store.js";

/** Near the longest string that Node can hold. */
export const MAX_TEXT_BYTES = 400 * 2 ** 20;

export async function readTexts(
  store: ObjectStore,
  revision: string,
  paths: readonly string[],
): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  if (paths.length === 0) return texts;
  const files = await store.files(revision);
  const idOf = (path: string): string => files.get(path)?.id ?? "";
  const sizes = await store.sizes(paths.map(idOf).filter(Boolean));
  const wanted = paths.filter((path) => (sizes.get(idOf(path)) ?? Infinity) <= MAX_TEXT_BYTES);
  let at = 0;
  for await (const { bytes } of store.blobs(wanted.map(idOf))) {
    const path = wanted[at++] ?? "";
    if (!(await isBinary(path, bytes))) texts.set(path, decodeText(bytes));
  }
  return texts;
}

export async function readBytes(store: ObjectStore, revision: string, path: string): Promise<Uint8Array | undefined> {
  const id = blobIdOf((await store.files(revision)).get(path));
  for await (const { bytes } of store.blobs(id ? [id] : [])) return bytes;
  return undefined;
}
