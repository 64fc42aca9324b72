import { rmSync } from "node:fs";
import { join } from "node:path";
import type { TestRepo } from "@demur/testkit/git";
import type { SimulatedCommit } from "./branch.js";
import { textsOf } from "./render.js";

/** Writes simulated commits into a real repository, each once. */
export class GitCommits {
  readonly #ids = new Map<SimulatedCommit, string>();
  #paths: string[] = [];

  constructor(private readonly repo: TestRepo) {}

  idOf(commit: SimulatedCommit): string {
    const known = this.#ids.get(commit);
    if (known) return known;
    const { repo } = this;
    const parents = commit.parents.flatMap((parent) => ["-p", this.idOf(parent)]);
    const texts = textsOf(commit.tree);
    repo.write({ ...Object.fromEntries(this.#paths.map((path) => [path, null])), ...texts });
    this.#paths = Object.keys(texts);
    repo.git("add", "--all");
    const id = repo.git("commit-tree", repo.git("write-tree"), ...parents, "-m", `Commit ${this.#ids.size}`);
    this.#ids.set(commit, id);
    return id;
  }

  /** Takes just these commits from a server's repository, as its garbage collection might. So few are never packed. */
  lose(gone: ReadonlySet<SimulatedCommit>, gitDir: string): void {
    for (const [commit, id] of this.#ids) {
      if (gone.has(commit)) rmSync(join(gitDir, "objects", id.slice(0, 2), id.slice(2)), { force: true });
    }
  }
}
