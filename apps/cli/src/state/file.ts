import { readFileSync, statSync } from "node:fs";
import { copyFile, mkdir, readdir, realpath, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { DemurError, decodeText, LOCAL_SUBJECT } from "@demur/engine";
import { decodeMarker, encodeMarker, type Marker } from "@demur/marker";
import { replaceThroughDraft } from "../draft-file.js";
import { isMissingFile, reasonOf } from "../output/failure.js";
import { within } from "../repository.js";

export type StoredState =
  | { kind: "none"; marker?: undefined }
  | { kind: "found"; marker: Marker }
  /** Its marker is the backup's. */
  | { kind: "damaged"; detail: string; marker?: Marker };

/** A damaged marker on a pull request is rebuilt from its comments. A state file has only this copy to fall back on. */
function backupOf(path: string): string {
  return `${path}.backup`;
}

/** A run may read hundreds of these small files, which takes several times as long through the thread pool. */
export function readState(path: string): StoredState {
  const state = readOne(path);
  if (state.kind !== "damaged") return state;
  try {
    return { ...state, marker: readOne(backupOf(path)).marker };
  } catch {
    return state;
  }
}

/** For commands that have nothing to work on without it. */
export function requireState(path: string, state: StoredState = readState(path)): Marker {
  if (state.kind === "found") return state.marker;
  if (state.kind === "none") {
    throw new DemurError(
      `There is no state in ${path}.\nRun "demur review" with --remember or --state FILE first, and use the same here.`,
    );
  }
  const outlook = state.marker ? "recover its findings from the backup" : "replace it";
  throw new DemurError(
    `The state in ${path} is damaged: ${state.detail}.\nThe next review will be a full one, and will ${outlook}.`,
  );
}

/** Fails now if `writeState` would fail later, when the money is spent. */
export async function checkWritable(path: string): Promise<void> {
  await throughDraft(path, "\n", async () => {});
}

/** Replaces the file in one step. A damaged one is copied aside first, and the copy's path returned. */
export async function writeState(path: string, marker: Marker): Promise<string | undefined> {
  const aside = readOne(path).kind === "damaged" ? `${path}.damaged-${Date.now()}` : undefined;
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
    if (isMissingFile(error)) return { kind: "none" };
    throw new DemurError(
      `The state in ${path} cannot be read (${reasonOf(error)}), so earlier findings are unknown.\n` +
        "Name a file that you can read and write.",
    );
  }
  const decoded = decodeMarker(text);
  if (decoded.kind === "malformed") return { kind: "damaged", detail: decoded.detail };
  if (decoded.kind !== "found") return { kind: "damaged", detail: "it holds no usable marker" };
  const { repository, pull } = decoded.marker.subject;
  if (repository === LOCAL_SUBJECT.repository && pull === LOCAL_SUBJECT.pull) return decoded;
  return { kind: "damaged", detail: "its marker belongs to a pull request" };
}

async function throughDraft(
  path: string,
  text: string,
  finish: (draft: string, target: string) => Promise<void>,
): Promise<void> {
  const target = await realpath(path).catch(() => path);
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
  const folder = await realpath(dirname(path)).catch(() => dirname(path));
  const name = basename(path);
  const names = await readdir(folder).catch(() => []);
  const isOurs = (each: string): boolean =>
    each.startsWith(name) && /^(\.backup)?(\.damaged-\d+|\.[\da-f]{8}\.tmp)?$/.test(each.slice(name.length));
  return names.filter(isOurs).flatMap((each) => within(root, join(folder, each)) ?? []);
}
