import { Author } from "./author.js";
import { SimulatedBranch, type SimulatedCommit, type Step } from "./branch.js";
import { MOVES, type MoveName } from "./moves.js";
import { Random } from "./random.js";
import { IGNORED_FOLDER } from "./tree.js";

/** Everything that happens to one pull request's commits, decided before any of it is reviewed. */
export interface Storyline {
  seed: number;
  /** The text of a settings file, with dotted keys only, and no model. */
  settings: string;
  /** It plants many flaws, and a host that can do so should give its markers and threads too little room. */
  crowded: boolean;
  pushes: Push[];
}

export interface Push {
  steps: Step[];
  head: SimulatedCommit;
  base: SimulatedCommit;
  mergeBase: SimulatedCommit;
  /** Commits that can no longer be read. */
  gone: ReadonlySet<SimulatedCommit>;
}

const BRANCH_STEPS = {
  revert: 16,
  "the base moves on": 1,
  "merge from the base": 7,
  rebase: 6,
  squash: 7,
  "drop the last commit": 2,
  "guard a flaw on the base": 3,
  "a stack's parent merges": 4,
  "the first base is chosen again": 1,
};
type StepName = MoveName | keyof typeof BRANCH_STEPS;
const STEPS: Partial<Record<StepName, number>> = {
  ...Object.fromEntries(Object.entries(MOVES).map(([name, { weight }]) => [name, weight])),
  ...BRANCH_STEPS,
};

const AFTER_A_GUARD = {
  "remove a guard": 3,
  "comment a guard out": 3,
  "rename a guard's file": 2,
  "move a guard": 1,
  "add an unguarded caller": 3,
  squash: 1,
  "add a file": 2,
};
/** Some faults take two pushes, which chance alone would seldom put in a row. */
const SEQUELS: Partial<Record<string, Partial<Record<StepName, number>>>> = {
  "copy a flaw": { "delete a copied flaw": 1 },
  "copy a function": { "delete a copied flaw": 1 },
  "copy a function into an ignored file": { "delete a copied flaw": 1 },
  "delete a file": { revert: 1 },
  "guard a flaw in its function": AFTER_A_GUARD,
  "guard a flaw in a caller": AFTER_A_GUARD,
  "guard a flaw in its callee": AFTER_A_GUARD,
  "guard a flaw with an import": AFTER_A_GUARD,
  "guard a flaw in a constructor": AFTER_A_GUARD,
  "guard a flaw two calls away": AFTER_A_GUARD,
  "guard a flaw with a migration": AFTER_A_GUARD,
  "guard a flaw by moving it down": { ...AFTER_A_GUARD, revert: 8 },
  "plant a line too early": { "guard a flaw by moving it down": 1 },
  "a stack's parent merges": { "the first base is chosen again": 1, edit: 1 },
  "rename a guard's file": AFTER_A_GUARD,
};

/** The first push plants a flaw and the last fixes everything. One without steps is a re-run on the same head. */
export function writeScript(seed: number): Storyline {
  const random = new Random(`script ${seed}`);
  const branch = new SimulatedBranch(new Author(random), random);
  const pushes: Push[] = [];
  const push = (steps: Step[]): void => {
    const known = pushes.at(-1)?.gone ?? new Set();
    const orphans = branch.unreachable().filter((commit) => !known.has(commit));
    const lost = orphans.length > 0 && random.chance(0.4) ? orphans : [];
    const { head, base, mergeBase } = branch;
    const loss = lost.length > 0 ? [{ kind: "commits are gone" }] : [];
    pushes.push({ steps: [...steps, ...loss], head, base, mergeBase, gone: new Set([...known, ...lost]) });
  };
  const someSteps = (count: number): Step[] => Array.from({ length: count }, () => takeAny(branch, random)).flat();
  const plant = (): Step[] =>
    branch.edit(random.weighted({ "plant a flaw": 3, "plant a short flaw": 1, "plant a line too early": 0.6 }));

  const crowded = random.chance(0.03);
  push([...Array.from({ length: crowded ? 5 : 1 }, plant).flat(), ...someSteps(random.between(0, 1))]);
  for (let left = random.between(2, 5); left > 0; left--) {
    const [older, newer] = pushes.slice(-2);
    if (
      older &&
      newer &&
      ![older.head, older.base, older.mergeBase].some((each) => newer.gone.has(each)) &&
      random.chance(0.06)
    ) {
      pushes.push({ ...older, gone: newer.gone, steps: [{ kind: "the host still shows the head before" }] });
    }
    const sequels = pushes
      .at(-1)
      ?.steps.map(({ kind }) => SEQUELS[kind])
      .find(Boolean);
    const sequel = sequels && random.chance(0.7) ? take(random.weighted(sequels), branch) : [];
    push([...sequel, ...someSteps(random.pick(sequel.length > 0 ? [0, 0, 1] : [0, 1, 1, 1, 1, 2, 2, 2, 3, 4]))]);
  }
  push(branch.fixEverything());

  const settings = [
    `profile = "${random.weighted({ quick: 3, standard: 8, deep: 1 })}"`,
    `scope.reuse_after_rewrite = ${random.chance(0.5)}`,
    `ignore.paths = ["${IGNORED_FOLDER}"]`,
    "budget.unlimited = true",
  ].join("\n");
  return { seed, settings, crowded, pushes };
}

/** A step that finds nothing to work on, such as a guard to remove, gives way to another. */
function takeAny(branch: SimulatedBranch, random: Random): Step[] {
  for (let tries = 0; tries < 4; tries++) {
    const steps = take(random.weighted(STEPS), branch);
    if (steps.length > 0) return steps;
  }
  return [];
}

function take(kind: StepName, branch: SimulatedBranch): Step[] {
  switch (kind) {
    case "revert":
      return branch.revert();
    case "the base moves on":
      return branch.advanceBase();
    case "merge from the base":
    case "rebase":
      return branch.catchUp(kind);
    case "squash":
      return branch.squash();
    case "drop the last commit":
      return branch.dropCommit();
    case "guard a flaw on the base":
      return branch.fixFromBase();
    case "a stack's parent merges":
      return branch.mergeParent();
    case "the first base is chosen again":
      return branch.retargetBack();
    default:
      return branch.edit(kind);
  }
}
