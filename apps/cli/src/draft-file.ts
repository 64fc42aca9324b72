import { randomUUID } from "node:crypto";
import { rename, rm, writeFile } from "node:fs/promises";

/** Writes beside `target` and then puts that in its place, so that a full disk cannot leave half a file. */
export async function replaceThroughDraft(
  target: string,
  content: string | Uint8Array,
  { mode, finish = rename }: { mode?: number; finish?: (draft: string, target: string) => Promise<void> },
): Promise<void> {
  const draft = `${target}.${randomUUID().slice(0, 8)}.tmp`;
  try {
    await writeFile(draft, content, { flag: "wx", flush: true, mode });
    await finish(draft, target);
  } finally {
    await rm(draft, { force: true }).catch(() => {});
  }
}
