import type { Random } from "./random.js";
import { type Block, isPython, type RenderedFile, render } from "./render.js";
import { type Code, copyOf, IGNORED_FOLDER, type Place, type Tree } from "./tree.js";

export type EditKind =
  | "plant a flaw"
  | "reword a flaw"
  | "copy a flaw"
  | "fix a flaw"
  | "edit"
  | "shift"
  | "remove lines"
  | "white space"
  | "line endings"
  | "move within a file"
  | "move across files"
  | "rename"
  | "rename, reusing the name"
  | "rename to an ignored path"
  | "add a file"
  | "delete a file";

/** Lines that stand all over a real file, and lead a diff astray. */
const COMMONPLACE = ["total += step", "flush(order)", "log(order, total)"] as const;

/** Writes code. Most of what it does lands on a flaw or beside one, since that is where a finding can be lost. */
export class Author {
  #lastId = 0;

  constructor(private readonly random: Random) {}

  firstTree(): Tree {
    const tree: Tree = { files: new Map(), places: new Map(), codes: new Map() };
    for (const extension of ["ts", "ts", "py", "py"]) this.#addFile(tree, this.#path(extension));
    return tree;
  }

  /** The edited tree and the file that it concerned, or undefined if there is nothing to do that to. */
  edit(kind: EditKind, before: Tree): { tree: Tree; path: string } | undefined {
    const { files, blocks } = render(before);
    const statements = blocks.filter(({ code }) => !code.heading);
    const flawed = statements.filter(({ code }) => code.flaw !== undefined);
    const needsFlaw = kind === "reword a flaw" || kind === "copy a flaw" || kind === "fix a flaw";
    const block = this.random.pick(needsFlaw || (flawed.length > 0 && this.random.chance(0.7)) ? flawed : statements);
    if (!block) return undefined;
    const alike = files.filter((file) => isPython(file) === isPython(block.file));
    const other = this.random.pick(alike.filter((file) => file !== block.file));
    if (!other && (kind === "move across files" || kind === "delete a file")) return undefined;

    const tree = copyOf(before);
    const neighbours = statements.filter(({ file, code }) => file === block.file && code.flaw === undefined);
    const sound = this.random.pick(neighbours.filter(({ start }) => Math.abs(start - block.start) <= 4));
    this.#apply(kind, tree, { block, sound, neighbours, other: other ?? block.file });
    return { tree, path: block.file.path };
  }

  /** Fixes every flaw, dismissed or not, where a reviewer is allowed to see it. */
  fixEverything(before: Tree): Tree {
    const tree = copyOf(before);
    for (const [id, file] of before.files) {
      tree.files.set(id, { ...file, path: file.path.replace(IGNORED_FOLDER, "src/") });
    }
    for (const block of render(tree).blocks) if (block.code.flaw !== undefined) this.#fix(tree, block);
    return tree;
  }

  soundCode(): Code {
    return { statements: [this.#statement("apply")] };
  }

  #apply(
    kind: EditKind,
    tree: Tree,
    { block, sound, neighbours, other }: { block: Block; sound?: Block; neighbours: Block[]; other: RenderedFile },
  ): unknown {
    const { random } = this;
    const { id, code, file } = block;
    const extension = isPython(file) ? "py" : "ts";
    const rename = (path: string): unknown => tree.files.set(file.id, { path, crlf: file.crlf });
    switch (kind) {
      case "plant a flaw": {
        const flaw = this.#id();
        const rest = [random.pick(COMMONPLACE), this.#statement("release")].slice(random.between(0, 2));
        const flawed = { flaw, statements: [this.#statement("risk"), ...rest] };
        if (sound && random.chance(0.4)) return tree.codes.set(sound.id, flawed);
        return this.#add(tree, this.#somewhereIn(random.pick([file, other])), flawed);
      }
      case "reword a flaw":
        return tree.codes.set(id, { ...code, statements: this.#altered(code, "risk") });
      case "copy a flaw":
        return this.#add(tree, this.#somewhereIn(random.pick([file, other])), { ...code });
      case "fix a flaw":
        return this.#fix(tree, block);
      case "edit":
        return tree.codes.set(sound?.id ?? this.#id(), this.soundCode());
      case "shift":
        return this.#fill(tree, file.id, random.between(1, 6));
      case "remove lines":
        return tree.places.delete((sound ?? block).id);
      case "white space": {
        const layout = { indented: random.chance(0.5), padded: random.chance(0.5), joined: random.chance(0.3) };
        const targets = random.chance(0.4) ? [block, ...neighbours] : [block];
        return targets.map((each) => tree.codes.set(each.id, { ...each.code, layout }));
      }
      case "line endings":
        return tree.files.set(file.id, { path: file.path, crlf: !file.crlf });
      case "move within a file":
        return tree.places.set(id, this.#somewhereIn(file));
      case "move across files":
        return tree.places.set(id, this.#somewhereIn(other));
      case "rename":
        return rename(this.#path(extension));
      case "rename, reusing the name":
        rename(this.#path(extension));
        return this.#addFile(tree, file.path);
      case "rename to an ignored path":
        return rename(this.#path(extension, IGNORED_FOLDER));
      case "add a file":
        return this.#addFile(tree, this.#path(extension));
      case "delete a file":
        return tree.files.delete(file.id);
    }
  }

  #fix(tree: Tree, { id, code }: Block): void {
    if (this.random.chance(0.3)) tree.places.delete(id);
    else tree.codes.set(id, { statements: this.#altered(code, "guard"), layout: code.layout });
  }

  /** Replaces the first statement, or adds one between it and the next. */
  #altered({ statements }: Code, verb: string): string[] {
    const inserts = statements.length > 1 && this.random.chance(0.4);
    return inserts ? statements.toSpliced(1, 0, this.#statement(verb)) : statements.with(0, this.#statement(verb));
  }

  #addFile(tree: Tree, path: string): void {
    const file = this.#id();
    tree.files.set(file, { path });
    this.#fill(tree, file, this.random.between(6, 24));
  }

  #fill(tree: Tree, file: number, count: number): void {
    for (let added = 0; added < count; added++) {
      const kind = this.random.weighted({ sound: 6, commonplace: 2, heading: 1 });
      const code: Code =
        kind === "sound"
          ? this.soundCode()
          : kind === "heading"
            ? { statements: [`stage${this.#id()}`], heading: true }
            : { statements: [this.random.pick(COMMONPLACE)] };
      this.#add(tree, this.#somewhereIn({ id: file }), code);
    }
  }

  #add(tree: Tree, place: Place, code: Code): void {
    const id = this.#id();
    tree.places.set(id, place);
    tree.codes.set(id, code);
  }

  #somewhereIn({ id }: { id: number }): Place {
    return { file: id, rank: this.random.fraction() };
  }

  #statement(verb: string): string {
    return `total = ${verb}${this.#id()}(order, total)`;
  }

  #path(extension: string, folder = "src/"): string {
    return `${folder}part${this.#id()}.${extension}`;
  }

  #id(): number {
    return ++this.#lastId;
  }
}
