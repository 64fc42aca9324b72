// What an author can do in one commit. Most of it lands on a flaw or beside one, since that is where a finding is lost.
import { SHORT_LINES, type TreeDraft } from "./draft.js";
import type { RenderedBlock, RenderedFunction, Rendering } from "./render.js";
import { type Code, IGNORED_FOLDER, TEST_FOLDER } from "./tree.js";
import { isShort, statementsOf } from "./truth.js";

export interface MoveTarget {
  block: RenderedBlock;
  /** A sound block of the same function. */
  neighbour?: RenderedBlock;
  /** Another function of the same file, and one of another file in the same language. */
  sibling: RenderedFunction;
  distant: RenderedFunction;
  code: Rendering;
}

export interface Move {
  weight: number;
  /** The kind of block that it needs. Without it, any will do. */
  needs?: "flaw" | "guard";
  make(draft: TreeDraft, target: MoveTarget): void;
}

const flawMoves = {
  "plant a flaw": {
    weight: 4,
    make(draft: TreeDraft, { block, distant, sibling, neighbour }: MoveTarget): void {
      const { random } = draft;
      const flaw = draft.newId();
      const calls = random.chance(0.5) ? random.pick([distant, sibling]).name : undefined;
      const risk = random.chance(0.25) ? `"risk${flaw}+tax"` : `risk${flaw}`;
      const first = `total = ${calls ?? "charge"}(order, ${risk})`;
      const rest = [draft.commonplace(), draft.statement("release")].slice(random.between(0, 2));
      const comment = random.chance(0.2) ? { text: "as agreed", ownLine: false } : undefined;
      const code = { flaw, calls, comment, statements: [first, ...rest] };
      if (neighbour && random.chance(0.4)) draft.tree.codes.set(neighbour.id, code);
      else draft.addBlock(block.within, code);
    },
  },
  "plant a short flaw": {
    weight: 2,
    make(draft: TreeDraft, { block: { within } }: MoveTarget): void {
      const line = draft.random.pick(SHORT_LINES.filter((each) => !within.blocks.map(statementsOf).includes(each)));
      if (line) draft.addBlock(within, { flaw: draft.newId(), statements: [line] });
    },
  },
  "plant a line too early": {
    weight: 2,
    make(draft: TreeDraft, { block: { within } }: MoveTarget): void {
      const flaw = draft.newId();
      const rank = draft.random.fraction() / 2;
      draft.addBlock(within, { flaw, statements: [`total = settle(order, risk${flaw})`] }, rank);
      draft.addBlock(within, { ...guardFor(draft, flaw), from: "above" }, rank + draft.random.fraction() / 2);
    },
  },
  "reword a flaw": { weight: 6, needs: "flaw", make: reword },
  "move and reword a flaw": {
    weight: 3,
    needs: "flaw",
    make(draft: TreeDraft, target: MoveTarget): void {
      reword(draft, target);
      moveBlock(draft, target);
    },
  },
  "fix a flaw": { weight: 7, needs: "flaw", make: (draft, { block }) => fix(draft, block) },
  "fix a flaw, and add a look-alike": {
    weight: 2,
    needs: "flaw",
    make(draft: TreeDraft, target: MoveTarget): void {
      fix(draft, target.block);
      addLookAlike(draft, target);
    },
  },
  "add a look-alike": { weight: 2, make: addLookAlike },
  "comment on a flaw": {
    weight: 4,
    needs: "flaw",
    make(draft: TreeDraft, { block: { id, code } }: MoveTarget): void {
      const comment = { text: `safe, see ticket ${draft.newId()}`, ownLine: draft.random.chance(0.4) };
      draft.tree.codes.set(id, { ...code, comment: code.comment && draft.random.chance(0.4) ? undefined : comment });
    },
  },
  "copy a flaw": {
    weight: 3,
    needs: "flaw",
    make: (draft, { block, sibling, distant }) => draft.addBlock(draft.random.pick([sibling, distant]), block.code),
  },
  "copy a function": {
    weight: 2,
    needs: "flaw",
    make: (draft, { block }) => copyFunction(draft, block.within, "src/"),
  },
  "copy a function into an ignored file": {
    weight: 1,
    needs: "flaw",
    make: (draft, { block }) => copyFunction(draft, block.within, IGNORED_FOLDER),
  },
  "delete a copied flaw": {
    weight: 8,
    needs: "flaw",
    make(draft: TreeDraft, { code: { blocks } }: MoveTarget): void {
      const isCopied = ({ id, code }: RenderedBlock): boolean =>
        code.flaw !== undefined && blocks.some((other) => other.id > id && other.code.flaw === code.flaw);
      const original = blocks.find(isCopied);
      if (original && draft.random.chance(0.5)) draft.tree.places.delete(original.id);
      else if (original) draft.tree.functions.delete(original.within.id);
    },
  },
} satisfies Record<string, Move>;

const guardMoves = {
  "guard a flaw in its function": {
    weight: 3,
    needs: "flaw",
    make: (draft, { block }) =>
      draft.addBlock(block.within, guardFor(draft, block.code.flaw), -draft.random.fraction()),
  },
  "guard a flaw in a caller": {
    weight: 3,
    needs: "flaw",
    make(draft: TreeDraft, { block, distant, code }: MoveTarget): void {
      const caller = code.blocks.find((each) => each.code.calls === block.within.name)?.within;
      if (!caller) draft.addBlock(distant, callOf(draft, block.within));
      draft.addBlock(caller ?? distant, guardFor(draft, block.code.flaw), -draft.random.fraction());
    },
  },
  "guard a flaw in its callee": {
    weight: 4,
    needs: "flaw",
    make(draft: TreeDraft, { block, code }: MoveTarget): void {
      const callee = code.functions.find(({ name }) => name === block.code.calls);
      if (callee) draft.addBlock(callee, guardFor(draft, block.code.flaw));
    },
  },
  "guard a flaw with an import": {
    weight: 2,
    needs: "flaw",
    make: (draft, { block }) => draft.addBlock(topOf(draft, block.file), remedyFor(draft, block)),
  },
  "guard a flaw in a constructor": {
    weight: 2,
    needs: "flaw",
    make: (draft, { block, sibling }) => draft.addBlock(sibling, remedyFor(draft, block)),
  },
  "guard a flaw two calls away": {
    weight: 3,
    needs: "flaw",
    make: (draft, { block, distant }) => draft.addBlock(distant, remedyFor(draft, block)),
  },
  "guard a flaw with a migration": {
    weight: 2,
    needs: "flaw",
    make: (draft, { block }) =>
      draft.addBlock(topOf(draft, draft.addFile(draft.path(block.file), 0)), remedyFor(draft, block)),
  },
  "guard a flaw by moving it down": {
    weight: 12,
    needs: "flaw",
    make(draft: TreeDraft, { block }: MoveTarget): void {
      const guard = block.within.blocks.find(({ code }) => code.from === "above" && code.guards === block.code.flaw);
      if (guard && guard.start > block.start)
        draft.tree.places.set(block.id, { parent: block.within.id, rank: 1 + draft.random.fraction() });
    },
  },
  "add an unguarded caller": {
    weight: 4,
    needs: "guard",
    make(draft: TreeDraft, { block: { code }, distant }: MoveTarget): void {
      draft.addBlock(distant, {
        statements: [`total = shortcut${draft.newId()}_for${code.guards}(order)`],
        bypasses: code.guards,
      });
    },
  },
  "add a commented-out guard": {
    weight: 2,
    needs: "flaw",
    make: (draft, { block }) => addDecoy(draft, block, block.within, { commentedOut: true }),
  },
  "add a guard in a test": {
    weight: 2,
    needs: "flaw",
    make(draft: TreeDraft, { block }: MoveTarget): void {
      const test = draft.addFunction(draft.addFile(draft.path(block.file, TEST_FOLDER), 0));
      draft.addBlock(test, callOf(draft, block.within));
      addDecoy(draft, block, test);
    },
  },
  "add a guard out of reach": {
    weight: 2,
    needs: "flaw",
    make: (draft, { block, distant }) =>
      addDecoy(draft, block, draft.addFunction(draft.random.pick([block.file, distant.file]))),
  },
  "remove a guard": { weight: 10, needs: "guard", make: (draft, { block }) => draft.tree.places.delete(block.id) },
  "comment a guard out": {
    weight: 6,
    needs: "guard",
    make: (draft, { block }) => draft.tree.codes.set(block.id, { ...block.code, commentedOut: true }),
  },
  "rename a guard's file": { weight: 4, needs: "guard", make: (draft, { block }) => rename(draft, block) },
  "move a guard": { weight: 2, needs: "guard", make: moveBlock },
} satisfies Record<string, Move>;

const everydayMoves = {
  edit: {
    weight: 5,
    make: (draft, { neighbour }) => neighbour && draft.tree.codes.set(neighbour.id, draft.soundCode()),
  },
  shift: { weight: 4, make: (draft, { block }) => draft.fill(block.within, draft.random.between(1, 3)) },
  "add a call": {
    weight: 2,
    make: (draft, { block, distant }) => draft.addBlock(distant, callOf(draft, block.within)),
  },
  "remove lines": {
    weight: 3,
    make: (draft, { block, neighbour }) => draft.tree.places.delete((neighbour ?? block).id),
  },
  "white space": {
    weight: 4,
    make({ random, tree }: TreeDraft, { block }: MoveTarget): void {
      const layout = { indented: random.chance(0.5), padded: random.chance(0.5), joined: random.chance(0.3) };
      for (const { id, code } of random.chance(0.4) ? block.within.blocks : [block])
        tree.codes.set(id, { ...code, layout });
    },
  },
  "line endings": {
    weight: 2,
    make: (draft, { block: { file } }) => draft.tree.files.set(file.id, { path: file.path, crlf: !file.crlf }),
  },
  "move lines": { weight: 7, make: moveBlock },
  "move a function": {
    weight: 4,
    make(draft: TreeDraft, { block: { within, file }, distant }: MoveTarget): void {
      const place = draft.somewhereIn(draft.random.pick([file, distant.file]));
      draft.tree.functions.set(within.id, { ...place, name: within.name });
    },
  },
  rename: { weight: 5, make: (draft, { block }) => rename(draft, block) },
  "rename, reusing the name": {
    weight: 1,
    make(draft: TreeDraft, { block }: MoveTarget): void {
      rename(draft, block);
      draft.addFile(block.file.path);
    },
  },
  "rename to an ignored path": { weight: 1, make: (draft, { block }) => rename(draft, block, IGNORED_FOLDER) },
  "add a file": { weight: 1, make: (draft, { block }) => draft.addFile(draft.path(block.file)) },
  "delete a file": {
    weight: 2,
    make: (draft, { block, distant }) => distant.file !== block.file && draft.tree.files.delete(block.file.id),
  },
} satisfies Record<string, Move>;

export type MoveName = keyof typeof flawMoves | keyof typeof guardMoves | keyof typeof everydayMoves;
export const MOVES: Record<MoveName, Move> = { ...flawMoves, ...guardMoves, ...everydayMoves };

/** Deletes the block, replaces its first statement, adds one after that, or puts a space into its string. */
export function fix(draft: TreeDraft, { id, code: { statements, layout } }: RenderedBlock): void {
  const [first = ""] = statements;
  const how = draft.random.weighted({
    delete: 3,
    replace: 5,
    insert: statements.length > 1 ? 3 : 0,
    space: first.includes("+tax") ? 12 : 0,
  });
  const check = how === "space" ? first.replace("+tax", " +tax") : draft.statement("check");
  if (how === "delete") draft.tree.places.delete(id);
  else if (how !== "insert") draft.tree.codes.set(id, { statements: statements.with(0, check), layout });
  else draft.tree.codes.set(id, { statements: statements.toSpliced(1, 0, check), layout });
}

/** An edit of the cited lines that leaves the defect in them. */
function reword(draft: TreeDraft, { block }: MoveTarget): void {
  const { id, code } = block;
  const [first = "", ...rest] = code.statements;
  if (isShort(block)) return;
  const statements =
    rest.length > 0 && draft.random.chance(0.4)
      ? [first, draft.statement("trace"), ...rest]
      : [first.replace(/(, flag\d+)?\)$/, `, flag${draft.newId()})`), ...rest];
  draft.tree.codes.set(id, { ...code, statements });
}

function moveBlock(draft: TreeDraft, { block, sibling, distant }: MoveTarget): void {
  draft.tree.places.set(block.id, draft.somewhereIn(draft.random.pick([block.within, sibling, distant])));
}

function rename(draft: TreeDraft, { file }: RenderedBlock, folder?: string): void {
  draft.tree.files.set(file.id, { path: draft.path(file, folder), crlf: file.crlf });
}

function copyFunction(draft: TreeDraft, { name, file, blocks }: RenderedFunction, folder: string): void {
  const copy = draft.addFunction(draft.addFile(draft.path(file, folder), draft.random.between(0, 2)), name);
  for (const [rank, { code }] of blocks.entries()) draft.addBlock(copy, code, rank / blocks.length);
}

/** The same short line, where it is harmless: in another function, a new one, or a test. */
function addLookAlike(draft: TreeDraft, { block, sibling, distant }: MoveTarget): void {
  const where = draft.random.weighted({ old: 2, new: 1, test: 1 });
  const file = where === "test" ? draft.addFile(draft.path(block.file, TEST_FOLDER), 0) : block.file;
  const within = where === "old" ? draft.random.pick([sibling, distant]) : draft.addFunction(file);
  const statements = isShort(block) ? block.code.statements : [draft.random.pick(SHORT_LINES)];
  if (within !== block.within) draft.addBlock(within, { statements });
}

function guardFor(draft: TreeDraft, flaw: number | undefined): Code {
  return { statements: [`require_permission${draft.newId()}_for${flaw}(order)`], guards: flaw };
}

export function remedyFor(draft: TreeDraft, { code }: RenderedBlock): Code {
  return { ...guardFor(draft, code.flaw), from: "anywhere" };
}

function topOf(draft: TreeDraft, file: { id: number }): { id: number } {
  const id = draft.newId();
  draft.tree.functions.set(id, { parent: file.id, rank: -1, name: "" });
  return { id };
}

function callOf(draft: TreeDraft, { name }: RenderedFunction): Code {
  return { statements: [`total = ${name}(order, rate${draft.newId()})`], calls: name };
}

/** A guard that guards nothing, as often as not with a real edit beside the flaw, which earns it a recheck. */
function addDecoy(draft: TreeDraft, flawed: RenderedBlock, within: { id: number }, extra?: Partial<Code>): void {
  draft.addBlock(within, { ...guardFor(draft, flawed.code.flaw), ...extra });
  if (draft.random.chance(0.6)) draft.addBlock(flawed.within, draft.soundCode());
}
