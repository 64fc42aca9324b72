import { isDeepStrictEqual } from "node:util";
import { TreeDraft } from "./draft.js";
import { fix, MOVES, type MoveName, type MoveTarget, remedyFor } from "./moves.js";
import type { Random } from "./random.js";
import { isPython, isTest, type RenderedBlock, render, textsOf } from "./render.js";
import { type Code, type CodeTree, IGNORED_FOLDER } from "./tree.js";

const EMPTY: CodeTree = { files: new Map(), functions: new Map(), places: new Map(), codes: new Map() };

/** Chooses where a move is made, and makes it. */
export class Author {
  #lastId = 0;

  constructor(private readonly random: Random) {}

  firstTree(): CodeTree {
    const draft = this.#draft(EMPTY);
    const language = { path: this.random.pick([".ts", ".ts", ".py"]) };
    for (let files = 0; files < 3; files++) draft.addFile(draft.path(language));
    return draft.tree;
  }

  /** The edited tree and the file that it concerned, or undefined if there is nothing to do that to. */
  make(name: MoveName, before: CodeTree): { tree: CodeTree; path: string } | undefined {
    const target = this.#target(name, before);
    if (!target) return undefined;
    const draft = this.#draft(before);
    MOVES[name].make(draft, target);
    const isSame = isDeepStrictEqual(textsOf(draft.tree), textsOf(before));
    return isSame ? undefined : { tree: draft.tree, path: target.block.file.path };
  }

  /** Fixes every flaw on its own lines, dismissed or not, where a reviewer is allowed to see it. */
  fixEverything(before: CodeTree): CodeTree {
    const draft = this.#draft(before);
    for (const [id, file] of before.files) {
      draft.tree.files.set(id, { ...file, path: file.path.replace(IGNORED_FOLDER, "src/") });
    }
    for (const block of render(before).blocks) if (block.code.flaw !== undefined) fix(draft, block);
    return draft.tree;
  }

  /** `base`, with a fix for one of the flaws of `head` in one of its functions. */
  fixInBase(base: CodeTree, head: CodeTree): CodeTree | undefined {
    const flawed = this.random.pick(render(head).blocks.filter(({ code }) => code.flaw !== undefined));
    const within = this.random.pick(render(base).functions.filter(({ name, file }) => name && !isTest(file)));
    if (!flawed || !within) return undefined;
    const draft = this.#draft(base);
    draft.addBlock(within, remedyFor(draft, flawed));
    return draft.tree;
  }

  soundCode(): Code {
    return this.#draft(EMPTY).soundCode();
  }

  #target(name: MoveName, tree: CodeTree): MoveTarget | undefined {
    const { random } = this;
    const code = render(tree);
    const all = code.blocks.filter(({ file }) => !isTest(file));
    const flaws = all.filter((each) => each.code.flaw !== undefined);
    const guards = all.filter((each) => each.code.guards !== undefined && !each.code.commentedOut);
    const needs = MOVES[name].needs ?? (flaws.length > 0 && random.chance(0.7) ? "flaw" : "any");
    const block = random.pick({ flaw: flaws, guard: guards, any: all.filter(({ within }) => within.name) }[needs]);
    if (!block) return undefined;

    const isSound = (each: RenderedBlock): boolean =>
      each.code.flaw === undefined && each.code.guards === undefined && !each.code.bypasses;
    const others = code.functions.filter(
      (each) =>
        each !== block.within && each.name && !isTest(each.file) && isPython(each.file) === isPython(block.file),
    );
    const distant = random.pick(others.filter(({ file }) => file !== block.file)) ?? block.within;
    const sibling = random.pick(others.filter(({ file }) => file === block.file)) ?? distant;
    return { block, neighbour: random.pick(block.within.blocks.filter(isSound)), sibling, distant, code };
  }

  #draft(tree: CodeTree): TreeDraft {
    return new TreeDraft(tree, this.random, () => ++this.#lastId);
  }
}
