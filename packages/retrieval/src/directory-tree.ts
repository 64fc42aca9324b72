import { closeSync, constants, fstatSync, lstatSync, openSync, readSync } from "node:fs";
import { readdir, readlink, realpath } from "node:fs/promises";
import { isAbsolute, posix, relative, resolve, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type FileTree, MAX_FILE_BYTES, type TreeFile } from "./file-tree.js";

// Opening a named pipe would otherwise wait for a writer.
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);
const FILES_BETWEEN_PAUSES = 512;

/** Everything beneath a directory but `.git`, as it is on disk. Nothing is ever read through a link. */
export function directoryTree(root: string): FileTree {
  const base = resolve(root);
  return {
    list: () => walk(base),
    linkTarget: async (path) =>
      directoryChecker(base)(posix.dirname(path)) ? readlink(resolve(base, path)).catch(() => undefined) : undefined,
    read: (paths) => readFiles(base, paths),
    realPath: async (path) => {
      const real = await realpath(resolve(base, path)).catch(() => undefined);
      if (real === undefined) return undefined;
      const inside = relative(await realpath(base), real);
      return isAbsolute(inside) || inside.split(sep)[0] === ".." ? undefined : inside.replaceAll(sep, "/");
    },
  };
}

async function walk(base: string): Promise<string[]> {
  const paths: string[] = [];
  const prefixes = [""];
  for (const prefix of prefixes) {
    const entries = await readdir(resolve(base, prefix), { withFileTypes: true }).catch((error: unknown) => {
      if (prefix === "") throw error;
      return [];
    });
    for (const entry of entries) {
      if (entry.name === ".git") continue;
      if (entry.isDirectory()) prefixes.push(`${prefix}${entry.name}/`);
      else if (entry.isFile() || entry.isSymbolicLink()) paths.push(prefix + entry.name);
    }
  }
  return paths;
}

/** Reads synchronously, which for small files is several times quicker, and pauses so that timers and sockets run. */
async function* readFiles(base: string, paths: readonly string[]): AsyncGenerator<TreeFile> {
  const isRealDirectory = directoryChecker(base);
  let buffer = Buffer.allocUnsafe(1 << 20);
  let count = 0;
  for (const path of paths) {
    if (++count % FILES_BETWEEN_PAUSES === 0) await setImmediate();
    const descriptor = isRealDirectory(posix.dirname(path)) ? open(`${base}/${path}`) : undefined;
    if (descriptor === undefined) continue;
    try {
      const stats = fstatSync(descriptor);
      if (!stats.isFile()) continue;
      if (stats.size > MAX_FILE_BYTES) {
        yield { path };
        continue;
      }
      if (stats.size > buffer.length) buffer = Buffer.allocUnsafe(Math.max(stats.size, buffer.length * 2));
      yield { path, bytes: fill(buffer, descriptor, stats.size) };
    } finally {
      closeSync(descriptor);
    }
  }
}

function open(file: string): number | undefined {
  try {
    if (constants.O_NOFOLLOW === undefined && lstatSync(file).isSymbolicLink()) return undefined;
    return openSync(file, OPEN_FLAGS);
  } catch {
    // A link, or a file that is gone or not ours to read: either way a person could not open it as listed.
    return undefined;
  }
}

function fill(buffer: Buffer, descriptor: number, size: number): Buffer {
  let length = 0;
  while (length < size) {
    const read = readSync(descriptor, buffer, length, size - length, length);
    if (read === 0) break;
    length += read;
  }
  return buffer.subarray(0, length);
}

/** Whether a directory is reached without a link. Git goes on listing the files of one that a link has replaced. */
function directoryChecker(base: string): (directory: string) => boolean {
  const known = new Map([[".", true]]);
  return (directory) => {
    const answer = known.get(directory);
    if (answer !== undefined) return answer;
    let prefix = "";
    return directory.split("/").every((segment) => {
      prefix = prefix === "" ? segment : `${prefix}/${segment}`;
      const real = known.get(prefix) ?? (segment !== ".." && isDirectory(`${base}/${prefix}`));
      known.set(prefix, real);
      return real;
    });
  };
}

function isDirectory(path: string): boolean {
  try {
    return lstatSync(path).isDirectory();
  } catch {
    return false;
  }
}
