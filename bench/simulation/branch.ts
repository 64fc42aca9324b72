import type { Author } from "./author.js";
import type { MoveName } from "./moves.js";
import type { Random } from "./random.js";
import { type Code, type CodeTree, type ConflictResolver, merge } from "./tree.js";

export interface SimulatedCommit {
  tree: CodeTree;
  parents: SimulatedCommit[];
  /** On the pull request's branch: the newest commit of the base that it holds. */
  mergeBase?: SimulatedCommit;
}

export interface Step {
  kind: string;
  detail?: string;
}

const BASE_EDITS = {
  edit: 6,
  shift: 4,
  "remove lines": 2,
  "white space": 2,
  "move lines": 2,
  "move a function": 1,
  "add a look-alike": 3,
  rename: 2,
  "add a file": 1,
  "delete a file": 1,
} satisfies Partial<Record<MoveName, number>>;

const WORTH_UNDOING: ReadonlySet<MoveName | "revert"> = new Set([
  "fix a flaw",
  "fix a flaw, and add a look-alike",
  "reword a flaw",
  "delete a file",
  "remove a guard",
  "guard a flaw by moving it down",
] as const);

/** A pull request's branch and its base, and what people do to them. Each method returns the steps that it took. */
export class SimulatedBranch {
  readonly #commits: SimulatedCommit[] = [];
  base: SimulatedCommit;
  head: SimulatedCommit;
  #formerBase?: SimulatedCommit;
  /** Empty commits, which only record that the merge base is another. */
  readonly #retargets = new Set<SimulatedCommit>();
  readonly #edits: { before: CodeTree; after: CodeTree; kind: MoveName | "revert" }[] = [];

  constructor(
    private readonly author: Author,
    private readonly random: Random,
  ) {
    this.base = this.#record({ tree: author.firstTree(), parents: [] });
    this.head = this.base;
  }

  get mergeBase(): SimulatedCommit {
    return this.head.mergeBase ?? this.head;
  }

  edit(kind: MoveName): Step[] {
    const edited = this.author.make(kind, this.head.tree);
    if (!edited) return [];
    this.#edits.push({ before: this.head.tree, after: edited.tree, kind });
    this.#commit(edited.tree, [this.head]);
    return [{ kind, detail: edited.path }];
  }

  fixEverything(): Step[] {
    this.#commit(this.author.fixEverything(this.head.tree), [this.head]);
    return [{ kind: "fix everything" }];
  }

  revert(): Step[] {
    const fixes = this.#edits.filter(({ kind }) => WORTH_UNDOING.has(kind));
    const undone =
      this.random.pick([fixes.at(-1), fixes.at(-1), this.#edits.at(-1), undefined]) ?? this.random.pick(this.#edits);
    if (!undone) return [];
    const theirs = <Value>(_ours: Value, theirs: Value): Value => theirs;
    const tree = merge(undone.after, this.head.tree, undone.before, { either: theirs, code: theirs });
    this.#edits.push({ before: this.head.tree, after: tree, kind: "revert" });
    this.#commit(tree, [this.head]);
    return [{ kind: "revert", detail: undone.kind }];
  }

  advanceBase(): Step[] {
    const kind = this.random.weighted(BASE_EDITS);
    const edited = this.author.make(kind, this.base.tree);
    if (!edited) return [];
    this.base = this.#record({ tree: edited.tree, parents: [this.base] });
    return [{ kind: "the base moves on", detail: `${kind} ${edited.path}` }];
  }

  /** Brings in the base, which has moved on and, as often as not, has rewritten a line that the branch did too. */
  catchUp(kind: "merge from the base" | "rebase"): Step[] {
    const steps = [...this.advanceBase(), ...(this.random.chance(0.5) ? this.#contest() : this.advanceBase())];
    const settle = <Value>(choices: Record<string, Value>): Value => {
      const [side, value] = this.random.pick(Object.entries(choices)) as [string, Value];
      steps.push({ kind: "conflict resolution", detail: side });
      return value;
    };
    const resolver: ConflictResolver = {
      either: <Value>(ours: Value, theirs: Value): Value => settle({ ours, theirs }),
      code: (ours?: Code, theirs?: Code): Code | undefined => settle({ ours, theirs, anew: this.author.soundCode() }),
    };
    const tree = merge(this.mergeBase.tree, this.head.tree, this.base.tree, resolver);
    this.#commit(tree, kind === "rebase" ? [this.base] : [this.head, this.base], this.base);
    return [...steps, { kind }];
  }

  /** Someone else fixes a flaw of the branch's on the base, and the author brings that in. */
  fixFromBase(): Step[] {
    const tree = this.author.fixInBase(this.base.tree, this.head.tree);
    if (!tree) return [];
    this.base = this.#record({ tree, parents: [this.base] });
    return [
      { kind: "guard a flaw on the base" },
      ...this.catchUp(this.random.pick(["merge from the base", "rebase"] as const)),
    ];
  }

  /** The branch's first commits were another pull request's, which is merged or is made the base. */
  mergeParent(): Step[] {
    const own: SimulatedCommit[] = [];
    for (let at: SimulatedCommit | undefined = this.head; at?.mergeBase === this.base; at = at.parents[0]) own.push(at);
    const parent = this.random.pick(own);
    if (!parent) return [];
    this.#formerBase = this.base;
    return this.#retarget(parent, "a stack's parent merges");
  }

  retargetBack(): Step[] {
    const base = this.#formerBase;
    this.#formerBase = undefined;
    return base ? this.#retarget(base, "the first base is chosen again") : [];
  }

  squash(): Step[] {
    this.#commit(this.head.tree, [this.mergeBase]);
    return [{ kind: "squash" }];
  }

  dropCommit(): Step[] {
    const [parent] = this.head.parents;
    if (!parent?.mergeBase || this.#retargets.has(this.head)) return [];
    this.head = parent;
    return [{ kind: "drop the last commit" }];
  }

  /** What no branch holds any more, and a server may therefore have thrown away. */
  unreachable(): SimulatedCommit[] {
    const held = new Set([this.head, this.base]);
    for (const { parents } of held) for (const parent of parents) held.add(parent);
    return this.#commits.filter((commit) => !held.has(commit));
  }

  #retarget(base: SimulatedCommit, kind: string): Step[] {
    this.base = base;
    this.#commit(this.head.tree, [this.head], base);
    this.#retargets.add(this.head);
    return [{ kind }];
  }

  #contest(): Step[] {
    const { tree } = this.base;
    const rewritten = [...this.mergeBase.tree.codes].filter(([id, code]) => this.head.tree.codes.get(id) !== code);
    const [id] = this.random.pick(rewritten) ?? [];
    if (id === undefined) return [];
    const codes = new Map(tree.codes).set(id, this.author.soundCode());
    this.base = this.#record({ tree: { ...tree, codes }, parents: [this.base] });
    return [{ kind: "the base moves on", detail: "over the branch's lines" }];
  }

  #commit(tree: CodeTree, parents: SimulatedCommit[], mergeBase: SimulatedCommit = this.mergeBase): void {
    this.head = this.#record({ tree, parents, mergeBase });
  }

  #record(commit: SimulatedCommit): SimulatedCommit {
    this.#commits.push(commit);
    return commit;
  }
}
