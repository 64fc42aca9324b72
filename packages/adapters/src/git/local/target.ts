import { DemurError } from "@demur/engine";
import { mergeBaseOf } from "../objects/history.js";
import { automaticMerge } from "./automatic-merge.js";
import { type Base, chooseBase, type WorkHints } from "./base.js";
import { branchNameOf, currentBranch } from "./branches.js";
import { type Checkout, DEEPEN, isShallow, resolveCommit } from "./checkout.js";
import { commitsBeyond, redoneStamps } from "./commits.js";
import { emptyCommit, takeSnapshot } from "./snapshot.js";

export interface TargetOptions {
  /**
   * `A..B` and `A...B` both mean from their merge base to B; `A` and `A..` mean `A..HEAD`. Without a range, the change
   * is the author's own work, or for "staged" what the next commit adds.
   */
  range?: string;
  /** Without a range: the change is the author's own work, staged or not, and ends at `tip` if that is given. */
  work?: WorkHints & { tip?: string };
  /** What is laid on top of the commits. Only a range that ends at HEAD can take anything. */
  include: "commits" | "staged" | "working-copy";
  /** Keeps uncommitted changes inside `.git`, so that `head` can go into state and a later run can compare with it. */
  keep?: boolean;
  /** New files to overlook, such as a state file, by their paths from the top of the working copy. */
  without?: readonly string[];
}

export interface Target extends Omit<Base, "commits"> {
  /** With uncommitted changes, a commit of our own. Unless it is kept, it lasts until the repository is closed. */
  head: string;
  /** From the commit messages. */
  title: string;
  description: string;
  /** There are uncommitted changes that `head` does not hold. */
  leftOut: boolean;
  /** The ids of the change's commits, each before its parents. */
  commits: string[];
  /** Who first wrote those of them that were amended, rebased or cherry-picked, and when. */
  stamps: ReadonlySet<string>;
}

const MAX_MESSAGES = 50;
const MAX_DESCRIPTION_LENGTH = 8000;

export async function findTarget(checkout: Checkout, options: TargetOptions): Promise<Target> {
  const { range, include, keep, without } = options;
  const { from, to } = range === undefined ? { to: options.work?.tip ?? "HEAD" } : parseRange(range);
  const current = await resolveCommit(checkout, "HEAD");
  const unborn = current === undefined && range === undefined && to === "HEAD";
  if (unborn && (include === "commits" || !checkout.hasWorkingCopy)) {
    throw new DemurError(
      "This branch has no commits yet, so there are none to review.\nCommit first, or review the working copy.",
    );
  }
  const named = async (revision: string): Promise<string> =>
    (revision === "HEAD" && current) || commitNamed(checkout, revision);
  const tip = unborn ? await emptyCommit(checkout) : await named(to);
  const checkedOut = checkout.hasWorkingCopy && (unborn || tip === current);
  if (include === "staged" && !checkedOut) {
    throw new DemurError(
      `Staged changes lie on top of a checked-out HEAD, and ${to} is not one.\nEnd the range at HEAD, or leave out --staged.`,
    );
  }
  const snapshot = checkedOut ? await takeSnapshot(checkout, tip, include, without) : undefined;
  const { commit: head = tip, parents = [], leftOut = false } = snapshot ?? {};

  async function findBase(): Promise<Base> {
    if (from !== undefined) return namedBase(checkout, { from, to }, { base: await named(from), head });
    if (unborn) return { base: tip, mergeBase: tip, baseRef: "", commits: [] };
    if (include === "staged" && !options.work) {
      const base = await automaticMerge(checkout, parents);
      return { base, mergeBase: base, baseRef: "", commits: [] };
    }
    return chooseBase(checkout, { head, tip }, options.work ?? { branch: await currentBranch(checkout.git) });
  }
  const { commits, ...start } = await findBase();
  // Before the first commit, the empty one beneath the snapshot is ours as well.
  if (keep && head !== tip) await checkout.snapshots.keep(head, unborn ? [] : parents);
  return {
    ...start,
    ...(await describe(checkout, start.base, tip)),
    head,
    leftOut,
    commits: commits.map(({ id }) => id),
    stamps: redoneStamps(commits),
  };
}

async function namedBase(
  checkout: Checkout,
  { from, to }: { from: string; to: string },
  { base, head }: { base: string; head: string },
): Promise<Base> {
  const [{ id: mergeBase, certain }, baseRef] = await Promise.all([
    mergeBaseOf(checkout.scratch, base, head),
    branchNameOf(checkout, from),
  ]);
  if (mergeBase) return { base, mergeBase, baseRef, commits: await commitsBeyond(checkout, [head], [mergeBase]) };
  throw new DemurError(
    certain
      ? `${from} and ${to} share no history, so there is no merge base to compare with.\nName a range whose ends have a common ancestor.`
      : `${from} and ${to} have no merge base in this shallow clone, so the change cannot be told.\n${DEEPEN}`,
  );
}

export function parseRange(range: string): { from?: string; to: string } {
  const ends = range.split(/\.{2,3}/);
  if (ends.length > 2 || range === "" || ends.some((end) => end.startsWith("-"))) {
    throw new DemurError(`${JSON.stringify(range)} is not a revision or a range.\nWrite one like main..HEAD.`);
  }
  return { from: ends[0] || "HEAD", to: ends[1] || "HEAD" };
}

export async function commitNamed(checkout: Checkout, revision: string): Promise<string> {
  const id = await resolveCommit(checkout, revision);
  if (id) return id;
  const advice = isShallow(checkout)
    ? `This is a shallow clone, which may lack it. ${DEEPEN}`
    : "Check its spelling, or fetch it first.";
  throw new DemurError(
    `Unknown revision ${JSON.stringify(revision)}: it names no commit in this repository.\n${advice}`,
  );
}

async function describe(
  { scratch }: Checkout,
  base: string,
  tip: string,
): Promise<Pick<Target, "title" | "description">> {
  const flags = ["-z", "--no-merges", "--reverse", `--max-count=${MAX_MESSAGES}`, "--format=%B"];
  const log = await scratch.git.text(["log", ...flags, tip, `^${base}`, "--"]);
  const messages = log.split("\0").map((message) => message.trim());
  const [title = "", ...rest] = messages.filter(Boolean).join("\n\n").slice(0, MAX_DESCRIPTION_LENGTH).split("\n");
  return { title, description: rest.join("\n").trim() };
}
