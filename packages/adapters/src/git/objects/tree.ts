import { posix } from "node:path";
import { type FileTree, MAX_FILE_BYTES, type TreeFile } from "@demur/retrieval";
import { nameKind } from "./file-names.js";
import { filesHolding } from "./grep.js";
import type { ObjectStore } from "./store.js";

/** The files of a commit. A submodule's files belong to another repository, and are not among them. */
export function commitTree(store: ObjectStore, revision: string): FileTree {
  let supplied: Promise<string[]> | undefined;
  return {
    async list(): Promise<string[]> {
      return (await store.files(revision)).paths();
    },

    async linkTarget(path: string): Promise<string | undefined> {
      const version = (await store.files(revision)).get(path);
      for await (const { bytes } of store.blobs(version?.kind === "link" ? [version.id] : [])) return bytes.toString();
      return undefined;
    },

    async *read(paths: readonly string[]): AsyncGenerator<TreeFile> {
      const files = await store.files(revision);
      const regular = paths.flatMap((path) => {
        const version = files.get(path);
        return version?.kind === "file" || version?.kind === "executable" ? [{ path, id: version.id }] : [];
      });
      const sizes = await store.sizes(regular.map(({ id }) => id));
      const fits = (id: string): boolean => (sizes.get(id) ?? 0) <= MAX_FILE_BYTES;
      const blobs = store.blobs(regular.map(({ id }) => id).filter(fits));
      try {
        for (const { path, id } of regular)
          yield { path, bytes: fits(id) ? (await blobs.next()).value?.bytes : undefined };
      } finally {
        await blobs.return(undefined);
      }
    },

    async narrow(words: readonly string[]): Promise<string[] | undefined> {
      const commit = await store.source.commit(revision);
      if (!commit) return [];
      supplied ??= supplyText(store, commit);
      const found = await filesHolding(store.git, words, [commit, "--", ...(await supplied)]);
      return found?.map((name) => name.slice(commit.length + 1));
    },
  };
}

/**
 * Fetches, in one request, the content that a partial clone lacks: git would search around it and still succeed.
 * Images, archives and the like stay on the server, and the pathspecs that leave them out are returned.
 */
async function supplyText(store: ObjectStore, commit: string): Promise<string[]> {
  if (store.source.complete) return [];
  const rows = await store.git.text(["rev-list", "--objects", "--no-walk", "--quiet", "--missing=print", commit]);
  if (rows === "") return [];
  const missing = new Set(rows.split("\n").map((row) => row.slice(1)));
  const wanted: string[] = [];
  const leftOut = new Set<string>();
  const files = await store.files(commit);
  for (const path of files.paths()) {
    const id = files.get(path)?.id;
    if (!id || !missing.has(id)) continue;
    const extension = posix.extname(path);
    if (extension !== "" && nameKind(path) === "binary") leftOut.add(`:(exclude)*${extension}`);
    else wanted.push(id);
  }
  await store.sizes(wanted);
  return [...leftOut];
}
