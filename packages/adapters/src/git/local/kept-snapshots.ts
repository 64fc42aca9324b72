// Uncommitted work that a later run has to compare with. Each snapshot is a pack of its own in a folder that only demur
// reads, so no ref, index, stash or object of the user's changes, and git's garbage collection cannot damage it.
import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { DemurError } from "@demur/engine";
import type { Scratch } from "../process/scratch.js";

/** Past either limit the oldest are dropped. A review that needed one of those is a full one. */
const MAX_SNAPSHOTS = 100;
const MAX_BYTES = 256 * 2 ** 20;

export class KeptSnapshots {
  /** An object folder, for the scratch repository to borrow from. */
  readonly objects: string;
  private readonly packs: string;

  constructor(
    commonDir: string,
    private readonly scratch: Scratch,
  ) {
    this.objects = join(commonDir, "demur", "snapshots");
    this.packs = join(this.objects, "pack");
  }

  has(commit: string): boolean {
    return existsSync(`${this.packs}/${commit}.idx`);
  }

  /** The commits that a kept snapshot lies on. Undefined once git has dropped one, and with it the unchanged files. */
  async parentsOf(snapshot: string): Promise<string[] | undefined> {
    const rows = await this.scratch.git.attempt(["rev-list", "--no-walk", `${snapshot}^@`, "--"]);
    return rows?.split("\n").filter(Boolean);
  }

  /** Stores what `snapshot` holds beyond `parents`, which are commits of the user's repository. */
  async keep(snapshot: string, parents: readonly string[]): Promise<void> {
    const { git, dir } = this.scratch;
    const input = [snapshot, ...parents.map((id) => `^${id}`)].map((line) => `${line}\n`);
    const pack = await git.text(["pack-objects", "--quiet", "--revs", "--missing=allow-any", "kept"], { input });
    try {
      await mkdir(this.packs, { recursive: true });
      // Git finds a pack by its index, so that comes last, and each file arrives in one step.
      for (const extension of ["pack", "idx"]) {
        const draft = join(this.packs, `${crypto.randomUUID()}.tmp`);
        await copyFile(join(dir, `kept-${pack}.${extension}`), draft);
        await rename(draft, join(this.packs, `${snapshot}.${extension}`));
      }
      await this.dropOldest();
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      throw new DemurError(
        `The uncommitted changes cannot be kept in ${this.objects} (${code ?? message}), so the next run could not compare with them.\nMake that folder writable, or commit the changes.`,
      );
    }
  }

  private async dropOldest(): Promise<void> {
    const names = (await readdir(this.packs)).filter((name) => name.endsWith(".pack"));
    const packs = await Promise.all(
      names.map(async (name) => {
        // Another run may have dropped it just now.
        const { size = 0, mtimeMs = 0 } = (await stat(join(this.packs, name)).catch(() => undefined)) ?? {};
        return { stem: join(this.packs, name.slice(0, -".pack".length)), size, mtimeMs };
      }),
    );
    let bytes = 0;
    for (const [index, { stem, size }] of packs.sort((a, b) => b.mtimeMs - a.mtimeMs).entries()) {
      bytes += size;
      // However large they are, this run needs its own snapshot and the one before.
      if (index < 2 || (index < MAX_SNAPSHOTS && bytes <= MAX_BYTES)) continue;
      for (const extension of ["idx", "pack"]) await rm(`${stem}.${extension}`, { force: true });
    }
  }
}
