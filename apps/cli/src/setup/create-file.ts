import { lstat, mkdir, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { DemurError, plainText } from "@demur/engine";
import { reasonOf } from "../output/failure.js";
import type { Terminal } from "../output/terminal.js";

/** Writes a file unless it exists, says which it was, and gives true if it wrote. `name` starts at the root. */
export type Create = (name: string, content: () => Promise<string>, mode?: number) => Promise<boolean>;

export async function createFile(
  { root, name, content, mode }: { root: string; name: string; content: () => Promise<string>; mode?: number },
  terminal: Terminal,
): Promise<boolean> {
  const path = resolve(root, name);
  if (await lstat(path).catch(() => undefined)) {
    terminal.print(`Kept ${plainText(name)}, which already exists\n`);
    return false;
  }
  const text = await content();
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text, { flag: "wx", mode });
  } catch (error) {
    throw new DemurError(`${name} cannot be written (${reasonOf(error)}).\nCheck that its folder can be written to.`);
  }
  terminal.print(`Wrote ${plainText(name)}\n`);
  return true;
}
