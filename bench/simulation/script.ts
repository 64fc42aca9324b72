import { Author } from "./author.js";
import { Branch, type Commit, type Step } from "./branch.js";
import { Random } from "./random.js";

/** Everything that happens to one pull request's commits, decided before any of it is reviewed. */
export interface Script {
  seed: number;
  profile: "quick" | "standard" | "deep";
  reuseAfterRewrite: boolean;
  commits: Commit[];
  pushes: Push[];
}

export interface Push {
  steps: Step[];
  head: Commit;
  base: Commit;
  mergeBase: Commit;
  /** Commits that can no longer be read. */
  gone: ReadonlySet<Commit>;
}

const STEPS = {
  "plant a flaw": 6,
  "reword a flaw": 6,
  "copy a flaw": 2,
  "fix a flaw": 7,
  edit: 5,
  shift: 5,
  "remove lines": 3,
  "white space": 5,
  "line endings": 2,
  "move within a file": 5,
  "move across files": 5,
  rename: 5,
  "rename, reusing the name": 1,
  "rename to an ignored path": 1,
  "add a file": 1,
  "delete a file": 1,
  revert: 12,
  "the base moves on": 1,
  "merge from the base": 7,
  rebase: 5,
  squash: 4,
  "drop the last commit": 2,
};

/** The first push plants a flaw and the last fixes everything. One without steps is a re-run on the same head. */
export function writeScript(seed: number): Script {
  const random = new Random(`script ${seed}`);
  const branch = new Branch(new Author(random), random);
  const pushes: Push[] = [];
  const push = (steps: Step[]): void => {
    const known = pushes.at(-1)?.gone ?? new Set();
    const orphans = branch.unreachable().filter((commit) => !known.has(commit));
    const lost = orphans.length > 0 && random.chance(0.4) ? orphans : [];
    const { head, base, mergeBase } = branch;
    const loss = lost.length > 0 ? [{ kind: "commits are gone" }] : [];
    pushes.push({ steps: [...steps, ...loss], head, base, mergeBase, gone: new Set([...known, ...lost]) });
  };
  const someSteps = (count: number): Step[] =>
    Array.from({ length: count }, () => take(random.weighted(STEPS), branch)).flat();

  push([...branch.edit("plant a flaw"), ...branch.edit("edit"), ...someSteps(random.between(0, 1))]);
  for (let left = random.between(3, 6); left > 0; left--) push(someSteps(random.pick([0, 1, 1, 2, 2, 3, 3, 4])));
  push(branch.fixEverything());

  const profile = random.weighted({ quick: 1, standard: 4, deep: 1 });
  return { seed, profile, reuseAfterRewrite: random.chance(0.5), commits: branch.commits, pushes };
}

function take(kind: keyof typeof STEPS, branch: Branch): Step[] {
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
    default:
      return branch.edit(kind);
  }
}
