import { createHash } from "node:crypto";
import type { FileTree, TreeFile } from "@demur/retrieval";
import type { Ancestry, FileChange, FileVersion, Hunk, Patch } from "@demur/scope";
import { structuredPatch } from "diff";
import type { Repository } from "../../src/index.js";
import { joinRenames } from "./renames.js";

/** A text, or a file of another kind. The string of a binary or a submodule only tells one version from the next. */
export type MemoryContent =
  string | { link: string } | { executable: string } | { binary: string } | { submodule: string };

/** For each path: its content, an edit of its present text, or null to delete it. */
export type MemoryFiles = Record<string, MemoryContent | ((old: string) => string) | null>;

export type Tree = ReadonlyMap<string, FileVersion>;

interface MemoryCommit {
  parents: readonly string[];
  tree: Tree;
}

/** Commits held in memory, answering as the git adapter does. Bytes are the adapter's business, so files are texts. */
export class MemoryRepository implements Repository {
  readonly #commits = new Map<string, MemoryCommit>();
  readonly #gone = new Set<string>();
  readonly #texts = new Map<string, string>();
  readonly #binaries = new Set<string>();
  readonly #hunks = new Map<string, Hunk[]>();

  /** Applies `files` to the first parent's tree. Give `id` to stand in for a commit that stored state names. */
  commit(parents: readonly string[], files: MemoryFiles, id?: string): string {
    return this.commitTree(parents, this.edited(parents[0] ? this.treeOf(parents[0]) : new Map(), files), id);
  }

  commitTree(parents: readonly string[], tree: Tree, id: string = sha1(`commit ${this.#commits.size}`)): string {
    this.#commits.set(id, { parents, tree });
    return id;
  }

  edited(original: Tree, files: MemoryFiles): Tree {
    const tree = new Map(original);
    for (const [path, content] of Object.entries(files)) {
      if (content === null) tree.delete(path);
      else if (typeof content !== "function") tree.set(path, this.#store(content));
      else if (tree.has(path)) tree.set(path, this.#store(content(this.textOf(tree.get(path)))));
      else throw new Error(`There is no ${path} to edit.`);
    }
    return tree;
  }

  /** From now on the commit cannot be read, as after a force-push and garbage collection. */
  forget(id: string): void {
    this.#gone.add(id);
  }

  treeOf(id: string): Tree {
    return this.#readable(id).tree;
  }

  parentsOf(id: string): readonly string[] {
    return this.#readable(id).parents;
  }

  /** Empty for what is absent, a binary or a submodule. */
  textOf(version: FileVersion | undefined): string {
    return this.#texts.get(version?.id ?? "") ?? "";
  }

  mergeBase(a: string, b: string): string {
    const [ofA, ofB] = [this.#lineage(a), this.#lineage(b)];
    const newest = [...this.#commits.keys()].findLast((id) => ofA.has(id) && ofB.has(id));
    if (newest === undefined) throw new Error(`${a} and ${b} share no history.`);
    return newest;
  }

  async ancestry(older: string, newer: string): Promise<Ancestry> {
    if (!this.#has(older) || !this.#has(newer)) return "unknown";
    return this.#lineage(newer).has(older) ? "ancestor" : "diverged";
  }

  async compare(from: string, to: string): Promise<FileChange[]> {
    const [old, now] = [this.treeOf(from), this.treeOf(to)];
    const changes = [...new Set([...old.keys(), ...now.keys()])].sort().flatMap((path): FileChange[] => {
      const [before, after] = [old.get(path), now.get(path)];
      if (before?.id === after?.id && before?.kind === after?.kind) return [];
      return [{ path, ...(before && { before }), ...(after && { after }) }];
    });
    return joinRenames(changes, (version) => this.textOf(version));
  }

  async patch(changes: readonly FileChange[], maxBytes: number): Promise<Patch[] | "too-large"> {
    const patches = changes.map((change): Patch => {
      const binary = this.#binaries.has((change.after ?? change.before)?.id ?? "");
      return { ...change, binary, hunks: binary ? [] : this.#hunksOf(change) };
    });
    let bytes = 0;
    for (const { hunks } of patches) for (const { lines } of hunks) for (const line of lines) bytes += line.length + 1;
    return bytes > maxBytes ? "too-large" : patches;
  }

  async read(revision: string, paths: readonly string[]): Promise<Map<string, string>> {
    const texts = new Map<string, string>();
    if (!this.#has(revision)) return texts;
    const tree = this.treeOf(revision);
    for (const path of paths) {
      const text = this.#texts.get(tree.get(path)?.id ?? "");
      if (text !== undefined) texts.set(path, text);
    }
    return texts;
  }

  tree(revision: string): FileTree {
    const tree = this.treeOf(revision);
    const textAt = (path: string): string => this.textOf(tree.get(path));
    return {
      list: async () => [...tree.keys()].filter((path) => tree.get(path)?.kind !== "submodule").sort(),
      linkTarget: async (path) => (tree.get(path)?.kind === "link" ? textAt(path) : undefined),
      async *read(paths: readonly string[]): AsyncGenerator<TreeFile> {
        for (const path of paths) {
          const kind = tree.get(path)?.kind;
          if (kind === "file" || kind === "executable") yield { path, bytes: Buffer.from(textAt(path)) };
        }
      },
    };
  }

  #has(id: string): boolean {
    return this.#commits.has(id) && !this.#gone.has(id);
  }

  #readable(id: string): MemoryCommit {
    const commit = this.#has(id) && this.#commits.get(id);
    if (!commit) throw new Error(`The commit ${id} cannot be read.`);
    return commit;
  }

  #lineage(id: string): Set<string> {
    const lineage = new Set([id]);
    for (const each of lineage) for (const parent of this.#commits.get(each)?.parents ?? []) lineage.add(parent);
    return lineage;
  }

  #store(content: MemoryContent): FileVersion {
    const text = (kind: FileVersion["kind"], value: string): FileVersion => {
      const id = sha1(`text ${value}`);
      this.#texts.set(id, value);
      return { id, kind };
    };
    if (typeof content === "string") return text("file", content);
    if ("link" in content) return text("link", content.link);
    if ("executable" in content) return text("executable", content.executable);
    if ("submodule" in content) return { id: sha1(`submodule ${content.submodule}`), kind: "submodule" };
    const id = sha1(`binary ${content.binary}`);
    this.#binaries.add(id);
    return { id, kind: "file" };
  }

  /** A pull request's runs ask for the same patches again and again, so each is made once. */
  #hunksOf({ before, after }: FileChange): Hunk[] {
    const key = `${before?.id} ${after?.id}`;
    const hunks = this.#hunks.get(key) ?? hunksBetween(this.textOf(before), this.textOf(after));
    this.#hunks.set(key, hunks);
    return hunks;
  }
}

function hunksBetween(before: string, after: string): Hunk[] {
  const { hunks } = structuredPatch("", "", before, after, undefined, undefined, { context: 3 });
  return hunks.map(({ oldStart, newStart, lines }) => ({
    oldStart,
    newStart,
    lines: lines.filter((line) => line[0] !== "\\"),
  }));
}

function sha1(text: string): string {
  return createHash("sha1").update(text).digest("hex");
}
