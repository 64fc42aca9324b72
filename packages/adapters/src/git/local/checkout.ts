import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { DemurError } from "@demur/engine";
import type { Environment } from "../../environment.js";
import { isObjectId, type ObjectSource, ObjectStore } from "../objects/store.js";
import { fetchObjects } from "../process/fetch.js";
import { GitFailure } from "../process/git.js";
import { createScratch, type Scratch } from "../process/scratch.js";
import { KeptSnapshots } from "./kept-snapshots.js";
import { locate, type RepositoryLayout } from "./locate.js";

/** A user's repository, and a scratch repository that borrows its objects and takes every write. */
export interface Checkout extends RepositoryLayout {
  env: Environment;
  /** The user's git settings, by their names as `git config --list` gives them. */
  settings: ReadonlyMap<string, string>;
  scratch: Scratch;
  store: ObjectStore;
  snapshots: KeptSnapshots;
}

type Runners = Pick<Checkout, "git" | "scratch">;

const NO_PROGRAMS = { "core.hooksPath": "/dev/null", "core.fsmonitor": "", "core.alternateRefsCommand": "true" };

export async function openCheckout(directory: string, env: Environment, signal?: AbortSignal): Promise<Checkout> {
  const location = await locate(directory, env, signal);
  const settings = new Map<string, string>();
  for (const entry of (await location.git.text(["config", "--list", "-z"])).split("\0")) {
    const [key = "", ...value] = entry.split("\n");
    settings.set(key, value.length > 0 ? value.join("\n") : "true");
  }
  const scratch = await createScratch({ env, signal, objectFormat: settings.get("extensions.objectformat") });
  // A pre-receive hook finds the pushed objects in one folder, and the older ones among the alternates.
  const alternates = env.GIT_ALTERNATE_OBJECT_DIRECTORIES?.split(delimiter) ?? [];
  const snapshots = new KeptSnapshots(location.commonDir, scratch);
  const kept = existsSync(snapshots.objects) && snapshots.objects;
  const lenders = [env.GIT_QUARANTINE_PATH, location.objects, ...alternates, kept].filter(Boolean);
  writeFileSync(join(scratch.dir, "objects/info/alternates"), `${lenders.join("\n")}\n`);
  copyIfPresent(join(location.commonDir, "shallow"), join(scratch.dir, "shallow"));
  const git = location.git.with({
    GIT_OBJECT_DIRECTORY: join(scratch.dir, "objects"),
    GIT_GRAFT_FILE: join(scratch.dir, "no-grafts"),
    GIT_NO_LAZY_FETCH: "1",
    GIT_TERMINAL_PROMPT: "0",
  });
  const store = new ObjectStore(scratch.git, sourceFor({ git, scratch }, snapshots, promisorOf(settings)));
  return { ...location, git, env, settings, scratch, store, snapshots };
}

export const DEEPEN = 'Run "git fetch --unshallow", or check out with "fetch-depth: 0".';

export function isShallow({ commonDir }: RepositoryLayout): boolean {
  return existsSync(join(commonDir, "shallow"));
}

export function copyIfPresent(from: string, to: string): void {
  try {
    copyFileSync(from, to);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
}

/** The commit that a revision names in the user's repository. */
export async function resolveCommit({ git, scratch }: Runners, revision: string): Promise<string | undefined> {
  if (revision.startsWith("-") || revision.includes("\0")) return undefined;
  const verify = ["rev-parse", "--quiet", "--verify"];
  // Names are read with the user's refs, and ids without: there, looking for a missing one would start a fetch.
  const id = isObjectId(revision) ? revision : await git.using(NO_PROGRAMS).attempt([...verify, revision]);
  return id && isObjectId(id) ? scratch.git.attempt([...verify, `${id}^{commit}`]) : undefined;
}

/** Everything is at hand, except in a partial clone, where the rest is fetched into the scratch repository. */
function sourceFor(checkout: Runners, snapshots: KeptSnapshots, remote: string | undefined): ObjectSource {
  const commits = new Map<string, string>();
  const supply = async (ids: readonly string[]): Promise<void> => {
    if (remote === undefined || ids.length === 0) return;
    await fetchObjects(checkout.git.using(NO_PROGRAMS), remote, ids).catch((error: unknown) => {
      if (!(error instanceof GitFailure)) throw error;
      throw new DemurError(
        `This partial clone lacks files of the change, and fetching them from ${remote} failed: ${error.reason}\nRun again once "git fetch" works.`,
      );
    });
  };
  return {
    complete: remote === undefined,
    supply,
    async commit(revision: string): Promise<string | undefined> {
      const known = commits.get(revision);
      if (known) return known;
      const id = await resolveCommit(checkout, revision);
      if (!id || (snapshots.has(id) && !(await snapshots.parentsOf(id)))) return undefined;
      if (remote !== undefined) await supply(await missingTrees(checkout.scratch, id));
      commits.set(id, id);
      return id;
    },
  };
}

function promisorOf(settings: ReadonlyMap<string, string>): string | undefined {
  const named = [...settings].map(([key, value]) =>
    value === "true" ? /^remote\.(.+)\.promisor$/.exec(key)?.[1] : undefined,
  );
  return settings.get("extensions.partialclone") ?? named.find(Boolean);
}

async function missingTrees({ git }: Scratch, commit: string): Promise<string[]> {
  const rows = await git.text(["rev-list", "--objects", "--no-walk", "--filter=blob:none", "--missing=print", commit]);
  return rows.split("\n").flatMap((row) => (row.startsWith("?") ? [row.slice(1)] : []));
}
