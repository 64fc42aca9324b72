import type { Git } from "../process/git.js";
import { type Checkout, resolveCommit } from "./checkout.js";

export interface Branch {
  name: string;
  /** What it was called before `git branch -m`, newest first, as far as its reflog still tells. */
  formerNames: string[];
}

const RENAME = /^(?:refs\/heads\/)?(\S+)@\{.*\} Branch: renamed refs\/heads\/(\S+) to /gm;

export async function currentBranch(git: Git): Promise<string | undefined> {
  return (await git.attempt(["symbolic-ref", "--quiet", "HEAD"]))?.replace(/^refs\/heads\//, "");
}

export async function listBranches(git: Git): Promise<Branch[]> {
  const flags = ["--no-show-signature", "--encoding=UTF-8", "--grep-reflog=^Branch: renamed ", "--basic-regexp"];
  const [names, log = ""] = await Promise.all([
    branchNames(git),
    git.attempt(["log", "--walk-reflogs", "--branches", ...flags, "--format=%gD %gs", "--"]),
  ]);
  const renames = [...log.matchAll(RENAME)];
  return names.map((name) => ({
    name,
    formerNames: renames.flatMap(([, branch, former = ""]) => (branch === name ? [former] : [])),
  }));
}

/**
 * The local branches that a revision stands for, the checked-out one first: the branch that it names, here or on a
 * remote; else those that end at its commit; else those that hold it.
 */
export async function branchesMeantBy(checkout: Checkout, revision: string): Promise<string[]> {
  const { git } = checkout;
  const current = await currentBranch(git);
  if (current !== undefined && (revision === "HEAD" || revision === "@")) return [current];
  const named = await branchNameOf(checkout, revision);
  if (named && (await branchNames(git)).includes(named)) return [named];
  const commit = await resolveCommit(checkout, revision);
  if (!commit) return [];
  const ending = await branchNames(git, `--points-at=${commit}`);
  const names = ending.length > 0 ? ending : await branchNames(git, `--contains=${commit}`);
  return names.sort((a, b) => Number(b === current) - Number(a === current));
}

async function branchNames(git: Git, ...filters: string[]): Promise<string[]> {
  const rows = await git.text(["for-each-ref", "--format=%(refname:lstrip=2)", ...filters, "refs/heads"]);
  return rows.split("\n").filter(Boolean);
}

/**
 * The full name of the branch that changes are merged into, if one can be told. With `published`, any remote's goes
 * before the local one, which may hold commits that were never pushed.
 */
export async function defaultBranch({ git, settings }: Checkout, published = false): Promise<string | undefined> {
  const rows = await git.text(["for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes"]);
  const refs = new Map(
    rows.split("\n").map((row) => {
      const [name = "", target] = row.split(" ");
      return [name, target || name];
    }),
  );
  const others = remotesOf(settings).filter((remote) => remote !== "origin");
  const elsewhere = others.map((remote) => `refs/remotes/${remote}`);
  const places = ["refs/remotes/origin", ...(published ? [...elsewhere, "refs/heads"] : ["refs/heads", ...elsewhere])];
  const rarer = [settings.get("init.defaultbranch") ?? [], "trunk", "develop"].flat();
  const candidates = [["HEAD", "main", "master"], rarer].flatMap((names) =>
    places.flatMap((place) => names.map((name) => `${place}/${name}`)),
  );
  return refs.get(candidates.find((name) => refs.has(name)) ?? "");
}

/** The short name, without its remote, of the branch that a revision names. Empty for a tag or a bare commit. */
export async function branchNameOf({ git, settings }: Checkout, revision: string): Promise<string> {
  if (revision === "HEAD" || revision === "@") return "";
  const ref = (await git.attempt(["rev-parse", "--quiet", "--verify", "--symbolic-full-name", revision])) ?? "";
  const remotePrefixes = remotesOf(settings).map((remote) => `refs/remotes/${remote}/`);
  const prefix = ["refs/heads/", ...remotePrefixes].find((start) => ref.startsWith(start));
  return prefix ? ref.slice(prefix.length) : (/^refs\/remotes\/[^/]+\/(.+)/.exec(ref)?.[1] ?? "");
}

function remotesOf(settings: ReadonlyMap<string, string>): string[] {
  return [...settings.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
}
