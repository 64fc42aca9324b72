// Unpacking and checking 200 states takes longer than all the rest of choosing one, so they are also kept unpacked.
// This copy is only believed of a file that has not changed since, and may be deleted at any time.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import type { Remembered } from "@demur/engine";
import { version } from "../../package.json";
import { readState, replaceFile } from "./file.js";
import { branchOfFile } from "./location.js";

export interface RememberedFile extends Remembered {
  path: string;
  damage?: string;
  writtenMs: number;
  /** Every save makes a new file, so this tells two saves apart where the clock is coarse. */
  inode: number;
}

const COPY = "decoded.json";

/** Every usable state in `folder`, newest first. */
export function decodedStates(folder: string): RememberedFile[] {
  if (!existsSync(folder)) return [];
  const known = readCopy(folder);
  const states = readdirSync(folder).flatMap((file) => {
    const [name, path] = [branchOfFile(file), `${folder}${sep}${file}`];
    const stats = name && statSync(path, { throwIfNoEntry: false });
    if (!stats) return [];
    const [{ mtimeMs: writtenMs, ino: inode }, copy] = [stats, known.get(path)];
    if (copy?.writtenMs === writtenMs && copy.inode === inode) return copy;
    const { marker, damage } = readState(path);
    return marker ? { name, path, marker, damage, writtenMs, inode } : [];
  });
  return states.sort((a, b) => b.writtenMs - a.writtenMs);
}

export async function keepDecoded(folder: string): Promise<void> {
  await replaceFile(join(folder, COPY), JSON.stringify({ [version]: decodedStates(folder) }));
}

function readCopy(folder: string): Map<string, RememberedFile> {
  try {
    const states: RememberedFile[] = JSON.parse(readFileSync(join(folder, COPY), "utf8"))[version];
    return new Map(states.map((state) => [state.path, state]));
  } catch {
    return new Map();
  }
}
