import type { Random } from "./random.js";
import { isPython, type RenderedFile } from "./render.js";
import { type Code, type CodeTree, copyOf, type File, type Slot } from "./tree.js";

/** Lines that stand all over a real file, and lead a diff astray. A flaw may be written in the same words. */
export const SHORT_LINES = ["return true", "allow(order)"] as const;
const COMMONPLACE = ["total += step", "flush(order)"] as const;

/** A tree that is being edited, and the ways of writing new code into it. */
export class TreeDraft {
  readonly tree: CodeTree;

  constructor(
    original: CodeTree,
    readonly random: Random,
    /** Gives a number that the history has not used yet. */
    readonly newId: () => number,
  ) {
    this.tree = copyOf(original);
  }

  statement(verb: string): string {
    return `total = ${verb}${this.newId()}(order, total)`;
  }

  soundCode(): Code {
    return { statements: [this.statement("apply")] };
  }

  commonplace(): string {
    return this.random.pick(COMMONPLACE);
  }

  /** A new path for a file in the language of `like`. */
  path(like: File, folder = "src/"): string {
    return `${folder}part${this.newId()}.${isPython(like) ? "py" : "ts"}`;
  }

  somewhereIn({ id }: { id: number }): Slot {
    return { parent: id, rank: this.random.fraction() };
  }

  addBlock(within: { id: number }, code: Code, rank: number = this.random.fraction()): void {
    const id = this.newId();
    this.tree.places.set(id, { parent: within.id, rank });
    this.tree.codes.set(id, code);
  }

  fill(within: { id: number }, blocks: number): void {
    for (let added = 0; added < blocks; added++) {
      const kind = this.random.weighted({ sound: 7, commonplace: 2, short: 1 });
      const line = kind === "short" ? this.random.pick(SHORT_LINES) : this.commonplace();
      this.addBlock(within, kind === "sound" ? this.soundCode() : { statements: [line] });
    }
  }

  /** Empty, if it is given a name. */
  addFunction(file: Pick<RenderedFile, "id">, name?: string): { id: number; name: string } {
    const id = this.newId();
    const added = { id, name: name ?? `stage${id}` };
    this.tree.functions.set(id, { ...this.somewhereIn(file), name: added.name });
    if (name === undefined) this.fill(added, this.random.between(1, 5));
    return added;
  }

  addFile(path: string, functions: number = this.random.between(1, 3)): { id: number } {
    const id = this.newId();
    this.tree.files.set(id, { path });
    for (let added = 0; added < functions; added++) this.addFunction({ id });
    return { id };
  }
}
