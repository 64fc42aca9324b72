// Unpacking and checking 200 states takes longer than all the rest of choosing one, so they are also kept unpacked.
// This copy is only believed of a file that has not changed since, and may be deleted at any time.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Marker } from "@demur/marker";
import { version } from "../../package.json";
import { readState, replaceFile } from "./file.js";
import { branchOfFile } from "./location.js";

export interface DecodedState {
  file: string;
  writtenMs: number;
  /** Every save makes a new file, so this tells two saves apart where the clock is coarse. */
  inode: number;
  marker: Marker;
  isDamaged: boolean;
}

const COPY = "decoded.json";

/** Every usable state in `folder`. */
export function decodedStates(folder: string): DecodedState[] {
  if (!existsSync(folder)) return [];
  const known = readCopy(folder);
  return readdirSync(folder).flatMap((file) => {
    const stats =
      branchOfFile(file) === undefined ? undefined : statSync(`${folder}/${file}`, { throwIfNoEntry: false });
    if (!stats) return [];
    const [{ mtimeMs: writtenMs, ino: inode }, copy] = [stats, known.get(file)];
    if (copy?.writtenMs === writtenMs && copy.inode === inode) return copy;
    const { kind, marker } = readState(join(folder, file));
    return marker ? { file, writtenMs, inode, marker, isDamaged: kind === "damaged" } : [];
  });
}

export async function keepDecoded(folder: string): Promise<void> {
  await replaceFile(join(folder, COPY), JSON.stringify({ [version]: decodedStates(folder) }));
}

function readCopy(folder: string): Map<string, DecodedState> {
  try {
    const states: DecodedState[] = JSON.parse(readFileSync(join(folder, COPY), "utf8"))[version];
    return new Map(states.map((state) => [state.file, state]));
  } catch {
    return new Map();
  }
}
