import { randomUUID } from "node:crypto";
import { copyFile, mkdir, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { DemurError, LOCAL_SUBJECT } from "@demur/engine";
import { decodeMarker, encodeMarker, type History, type Marker } from "@demur/marker";
import { isMissingFile, reasonOf } from "./failure.js";

type StoredState =
  { kind: "none" } | { kind: "found"; marker: Marker; text: string } | { kind: "damaged"; detail: string };

/** Who a dismissal in a state file is credited to: the file records no names. */
const DISMISSER = "`demur dismiss`";

export async function readState(path: string): Promise<StoredState> {
  let text: string;
  try {
    if (!(await stat(path)).isFile()) throw new Error("it is not a regular file");
    text = await readFile(path, "utf8");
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
  if (repository === LOCAL_SUBJECT.repository && pull === LOCAL_SUBJECT.pull) return { ...decoded, text };
  return { kind: "damaged", detail: "its marker belongs to a pull request" };
}

/** For commands that have nothing to work on without it. */
export async function requireState(path: string): Promise<StoredState & { kind: "found" }> {
  const state = await readState(path);
  if (state.kind === "found") return state;
  throw new DemurError(
    state.kind === "none"
      ? `There is no state in ${path}.\nRun "demur review" with --remember or --state FILE first, and use the same here.`
      : `The state in ${path} is damaged: ${state.detail}.\nThe next review will be a full one, and will replace it.`,
  );
}

export function historyOf(state: StoredState): History {
  if (state.kind === "none") return { reviews: [], threads: [] };
  // A file that exists once held something. Taking it for a first review would hide the loss.
  if (state.kind === "damaged") return { reviews: [{ body: "", tampered: true }], threads: [] };
  const dismissed = state.marker.findings.filter((finding) => finding.state === "dismissed");
  return {
    reviews: [{ body: state.text, tampered: false }],
    threads: [],
    dismissals: new Map(dismissed.map(({ fingerprint }) => [fingerprint, DISMISSER])),
  };
}

/** Fails now if `writeState` would fail later, when the money is spent. */
export async function checkWritable(path: string): Promise<void> {
  await throughDraft(path, "\n", async () => {});
}

/** Replaces the file in one step. A damaged one is copied aside first, and the copy's path returned. */
export async function writeState(path: string, marker: Marker): Promise<string | undefined> {
  const backup = (await readState(path)).kind === "damaged" ? `${path}.damaged-${Date.now()}` : undefined;
  await throughDraft(path, `${encodeMarker(marker)}\n`, async (draft, target) => {
    if (backup) await copyFile(target, backup);
    await rename(draft, target);
  });
  return backup;
}

async function throughDraft(
  path: string,
  text: string,
  finish: (draft: string, target: string) => Promise<void>,
): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const draft = `${target}.${randomUUID().slice(0, 8)}.tmp`;
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(draft, text, { flag: "wx", flush: true });
    await finish(draft, target);
  } catch (error) {
    throw new DemurError(
      `The state cannot be written to ${path} (${reasonOf(error)}), so the next run would not know about this one.\n` +
        "Name a file in a folder that you can write to.",
    );
  } finally {
    await rm(draft, { force: true }).catch(() => {});
  }
}
