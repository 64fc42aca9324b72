import { existsSync, readdirSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { LocalRepository } from "@demur/adapters/git";
import type { Marker } from "@demur/marker";
import { backupOf, readState, writeState } from "./file.js";
import { lastGood } from "./history.js";
import { withLock } from "./lock.js";

type BranchReader = Pick<LocalRepository, "ancestry" | "branches" | "defaultBranch">;

/** A branch, and the file that holds or will hold its state. */
interface BranchState {
  ref: string;
  file: string;
}

/** Each costs a git process, and a deleted branch's file stays for ever. */
const ORPHANS_TRIED = 20;

/** Brings state that was saved under another name to the branch that it now belongs to. */
export async function inheritState(
  git: BranchReader,
  { name, spelling }: { name: string; spelling?: string },
  fileOf: (name: string) => string,
): Promise<void> {
  if (!existsSync(dirname(fileOf(name)))) return;
  const branches = await git.branches();
  const live = new Set(branches.map((branch) => branch.name));
  const heirNamed = (branch: string): BranchState => ({ ref: `refs/heads/${branch}`, file: fileOf(branch) });

  // Every rename is followed, since this run may be about to write under a name that another branch gave up.
  for (const branch of branches) {
    for (const former of branch.formerNames.filter((each) => each !== branch.name)) {
      if (live.has(former)) await share(git, heirNamed(former), heirNamed(branch.name));
      else await handOver(git, fileOf(former), heirNamed(branch.name));
    }
  }
  if (!live.has(name)) return;

  // demur 0.1 named the file after the range's end, as it was spelt.
  const heir = heirNamed(name);
  for (const alias of [`heads/${name}`, `origin/${name}`, spelling]) {
    if (alias !== undefined && !live.has(alias)) await handOver(git, fileOf(alias), heir);
  }
  if (!existsSync(heir.file)) await adoptOrphan(git, heir, new Set([...live].map(fileOf)));
}

/** Moves a file whose name no branch has any more. */
async function handOver(git: BranchReader, source: string, heir: BranchState): Promise<void> {
  if (!existsSync(source)) return;
  await withLock(heir.file, async () => {
    const [given, own] = [await markerIn(source), await markerIn(heir.file)];
    // The name may since have served another branch, whose state must not displace this one's.
    if (!given || (own && !(await holds(git, heir.ref, given)))) return;
    await writeState(heir.file, own && (await holds(git, heir.ref, own)) ? await joined(git, own, given) : given);
    await remove(source);
  });
}

/** The old name is a branch again, so only the reviewed commit can tell whose the state is. In doubt, both get it. */
async function share(git: BranchReader, namesake: BranchState, heir: BranchState): Promise<void> {
  const marker = existsSync(heir.file) ? undefined : await markerIn(namesake.file);
  if (!marker) return;
  const [isNamesakes, isHeirs] = [await holds(git, namesake.ref, marker), await holds(git, heir.ref, marker)];
  if (isHeirs || !isNamesakes) await begin(heir, marker);
  if (isHeirs && !isNamesakes) await remove(namesake.file);
}

/** Without a reflog, a rename shows only as the state of a vanished branch whose unmerged commits are on this one. */
async function adoptOrphan(git: BranchReader, heir: BranchState, claimed: ReadonlySet<string>): Promise<void> {
  const folder = dirname(heir.file);
  const orphans = readdirSync(folder)
    .map((name) => join(folder, name))
    .filter((file) => /-[\da-f]{12}$/.test(file) && !claimed.has(file))
    .map((file) => ({ file, written: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.written - a.written);
  for (const { file } of orphans.slice(0, ORPHANS_TRIED)) {
    const marker = await markerIn(file);
    if (!marker || !(await holds(git, heir.ref, marker))) continue;
    const base = await git.defaultBranch();
    if (base === undefined || !(await holds(git, base, marker))) return begin(heir, marker);
  }
}

/** The marker that has read further, with whatever only the other one holds open. */
async function joined(git: BranchReader, own: Marker, given: Marker): Promise<Marker> {
  const [further, other] = (await holds(git, own.head, given)) ? [own, given] : [given, own];
  const known = new Set(further.findings.map(({ fingerprint }) => fingerprint));
  const unknown = other.findings.filter(({ fingerprint, state }) => state === "open" && !known.has(fingerprint));
  return { ...further, findings: [...further.findings, ...unknown] };
}

function begin({ file }: BranchState, marker: Marker): Promise<void> {
  return withLock(file, async () => {
    if (!existsSync(file)) await writeState(file, marker);
  });
}

async function holds(git: BranchReader, revision: string, { head }: Marker): Promise<boolean> {
  return (await git.ancestry(head, revision)) === "ancestor";
}

async function markerIn(file: string): Promise<Marker | undefined> {
  return lastGood(await readState(file))?.marker;
}

async function remove(file: string): Promise<void> {
  for (const path of [file, backupOf(file)]) await rm(path, { force: true });
}
