import { readFileSync, statSync } from "node:fs";
import { copyFile, mkdir, readdir, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { DemurError, decodeText, LOCAL_SUBJECT } from "@demur/engine";
import { decodeMarker, encodeMarker, type Marker } from "@demur/marker";
import { replaceThroughDraft } from "../draft-file.js";
import { reasonOf } from "../output/failure.js";
import { realPathOf, within } from "../paths.js";

/** Empty when there is no file. */
export interface StoredState {
  marker?: Marker;
  /** What is wrong with the file. `marker` is then the backup's. */
  damage?: string;
}

/** A damaged marker on a pull request is rebuilt from its comments. A state file has only this copy to fall back on. */
function backupOf(path: string): string {
  return `${path}.backup`;
}

/** A run may read hundreds of these small files, which takes several times as long through the thread pool. */
export function readState(path: string): StoredState {
  const state = readOne(path);
  if (!state.damage) return state;
  try {
    return { ...state, marker: readOne(backupOf(path)).marker };
  } catch {
    return state;
  }
}

/** For commands that have nothing to work on without it. */
export function requireState(path: string): Marker {
  const { marker, damage } = readState(path);
  if (damage) {
    const outlook = marker ? "recover its findings from the backup" : "replace it";
    throw new DemurError(
      `The state in ${path} is damaged: ${damage}.\nThe next review will be a full one, and will ${outlook}.`,
    );
  }
  if (marker) return marker;
  throw noStateIn(path);
}

export function noStateIn(path: string): DemurError {
  return new DemurError(
    `There is no state in ${path}.\nRun "demur review" with --remember or --state FILE first, and use the same here.`,
  );
}

/** Fails now if `writeState` would fail later, when the money is spent. */
export async function checkWritable(path: string): Promise<void> {
  await throughDraft(path, "\n", async () => {});
}

/** Replaces the file in one step. A damaged one is copied aside first, and the copy's path returned. */
export async function writeState(path: string, marker: Marker): Promise<string | undefined> {
  const aside = readOne(path).damage ? `${path}.damaged-${Date.now()}` : undefined;
  const text = `${encodeMarker(marker)}\n`;
  await throughDraft(path, text, async (draft, target) => {
    if (aside) await copyFile(target, aside);
    await rename(draft, target);
  });
  await replaceFile(backupOf(path), text);
  return aside;
}

export function replaceFile(path: string, text: string): Promise<void> {
  return throughDraft(path, text, rename);
}

export async function removeState(path: string): Promise<void> {
  for (const each of [path, backupOf(path)]) await rm(each, { force: true });
}

function readOne(path: string): StoredState {
  let text: string;
  try {
    if (!statSync(path).isFile()) throw new Error("it is not a regular file");
    text = decodeText(readFileSync(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return {};
    throw new DemurError(
      `The state in ${path} cannot be read (${reasonOf(error)}), so earlier findings are unknown.\n` +
        "Name a file that you can read and write.",
    );
  }
  const decoded = decodeMarker(text);
  if (decoded.kind === "malformed") return { damage: decoded.detail };
  if (decoded.kind !== "found") return { damage: "it holds no usable marker" };
  const { repository, pull } = decoded.marker.subject;
  if (repository === LOCAL_SUBJECT.repository && pull === LOCAL_SUBJECT.pull) return { marker: decoded.marker };
  return { damage: "its marker belongs to a pull request" };
}

async function throughDraft(
  path: string,
  text: string,
  finish: (draft: string, target: string) => Promise<void>,
): Promise<void> {
  const target = await realPathOf(path);
  try {
    await mkdir(dirname(target), { recursive: true });
    await replaceThroughDraft(target, text, { finish });
  } catch (error) {
    throw new DemurError(
      `The state cannot be written to ${path} (${reasonOf(error)}), so the next run would not know about this one.\n` +
        "Name a file in a folder that you can write to.",
    );
  }
}

/** A state file and those that lie beside it, as paths from `root`, so that no review takes them for new work. */
export async function filesOfState(path: string, root: string): Promise<string[]> {
  const folder = await realPathOf(dirname(path));
  const name = basename(path);
  const names = await readdir(folder).catch(() => []);
  const isOurs = (each: string): boolean =>
    each.startsWith(name) && /^(\.backup)?(\.damaged-\d+|\.[\da-f]{8}\.tmp)?$/.test(each.slice(name.length));
  return names.filter(isOurs).flatMap((each) => within(root, join(folder, each)) ?? []);
}
