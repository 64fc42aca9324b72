import { createReadStream } from "node:fs";
import { lstat } from "node:fs/promises";
import type { ObjectStore } from "../objects/store.js";
import type { Git } from "../process/git.js";
import type { Checkout } from "./checkout.js";

/** What the index recorded when a file was last added. */
interface IndexEntry {
  path: string;
  id: string;
  modifiedNs: bigint;
  size: bigint;
}

const ENTRY = /\d+ (\w+) \d\t([^\0]*)\0 +ctime.*\n +mtime: (\d+):(\d+)\n.*\n.*\n +size: (\d+).*\n/gy;
const MAX_POINTER_BYTES = 1024;

/**
 * A file behind a clean filter, such as Git LFS, never equals what the index holds, and we run no filter. It counts as
 * unchanged if it has not been written since it was added, or if it still has the hash in its LFS pointer.
 */
export async function withoutUnchangedFiltered(
  { settings, root, store }: Checkout,
  git: Git,
  paths: readonly string[],
): Promise<readonly string[]> {
  const drivers = new Set(
    [...settings.keys()].flatMap((key) => /^filter\.(.+)\.(?:clean|process)$/.exec(key)?.[1] ?? []),
  );
  if (drivers.size === 0 || paths.length === 0) return paths;
  const input = [Buffer.from(`${paths.join("\0")}\0`, "latin1")];
  const attributes = await git.fields(["check-attr", "-z", "--stdin", "filter"], { input });
  const filtered = new Set(attributes.filter((_path, at) => at % 3 === 0 && drivers.has(attributes[at + 2] ?? "")));
  if (filtered.size === 0) return paths;

  const entries = (await indexEntries(git)).filter(({ path }) => filtered.has(path));
  const pointers = await pointerHashes(store, entries);
  const unchanged = new Set<string>();
  for (const { path, id, modifiedNs, size } of entries) {
    const file = Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, "latin1")]);
    const now = await lstat(file, { bigint: true }).catch(() => undefined);
    if (!now?.isFile()) continue;
    const untouched = now.mtimeNs === modifiedNs && BigInt.asUintN(32, now.size) === size;
    if (untouched || (pointers.has(id) && pointers.get(id) === (await sha256Of(file)))) unchanged.add(path);
  }
  return paths.filter((path) => !unchanged.has(path));
}

async function indexEntries(git: Git): Promise<IndexEntry[]> {
  const listing = (await git.bytes(["ls-files", "-z", "--stage", "--debug"])).toString("latin1");
  return [...listing.matchAll(ENTRY)].map(([, id = "", path = "", seconds = "", nanoseconds = "", size = ""]) => ({
    path,
    id,
    modifiedNs: BigInt(seconds) * 1_000_000_000n + BigInt(nanoseconds),
    size: BigInt(size),
  }));
}

async function pointerHashes(store: ObjectStore, entries: readonly IndexEntry[]): Promise<Map<string, string>> {
  const ids = entries.map(({ id }) => id);
  const sizes = await store.sizes(ids);
  const hashes = new Map<string, string>();
  for await (const { id, bytes } of store.blobs(ids.filter((id) => (sizes.get(id) ?? 0) <= MAX_POINTER_BYTES))) {
    const hash = /^oid sha256:([0-9a-f]{64})$/m.exec(bytes.toString())?.[1];
    if (hash) hashes.set(id, hash);
  }
  return hashes;
}

async function sha256Of(file: Buffer): Promise<string> {
  // Loaded here, since few runs need it and it is slow to load.
  const { createHash } = await import("node:crypto");
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}
