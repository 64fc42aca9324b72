import type { Checkout } from "./checkout.js";

/** A branch, here or on a remote. */
export interface BranchRef {
  ref: string;
  /** Without its remote. */
  name: string;
  remote?: string;
  commit: string;
}

export interface BranchRefs {
  local: BranchRef[];
  /** What the remotes were last seen to hold. */
  remote: BranchRef[];
  /** By remote, the name of its default branch, where git has recorded that. */
  defaults: Map<string, string>;
}

/** Every branch, in one process that opens no commit. */
export async function readBranchRefs({ git, settings }: Pick<Checkout, "git" | "settings">): Promise<BranchRefs> {
  const format = "--format=%(objectname) %(refname) %(symref)";
  const rows = await git.text(["for-each-ref", format, "refs/heads", "refs/remotes"]);
  const remotes = remotesOf(settings);
  const refs: BranchRefs = { local: [], remote: [], defaults: new Map() };
  // Over thousands of refs in a new process, splitting each row takes more than twice as long.
  const pattern = new RegExp(`^(\\w+) (${branchPattern(remotes)}) (.*)`, "gm");
  for (let row = pattern.exec(rows); row; row = pattern.exec(rows)) {
    const { 1: commit = "", 2: ref = "", 3: remote, 4: name = "", 5: target } = row;
    if (remote === undefined) refs.local.push({ ref, name, commit });
    else if (name !== "HEAD") refs.remote.push({ ref, name, remote, commit });
    else if (target) refs.defaults.set(remote, splitRef(target, remotes)?.name ?? "");
  }
  return refs;
}

/** Undefined for a ref that is no branch. */
export function splitRef(ref: string, remotes: readonly string[]): Pick<BranchRef, "name" | "remote"> | undefined {
  const [, remote, name] = new RegExp(`^${branchPattern(remotes)}$`).exec(ref) ?? [];
  return name === undefined ? undefined : { remote, name };
}

/** Captures the remote, if any, and the branch. A remote's name may hold slashes, as a branch's may. */
function branchPattern(remotes: readonly string[]): string {
  const known = remotes.map((name) => name.replace(/\W/g, "\\$&"));
  return `refs/(?:heads|remotes/(${[...known, "[^/ ]+"].join("|")}))/([^ ]+)`;
}

/** The longest first, since one name may begin another. */
export function remotesOf(settings: ReadonlyMap<string, string>): string[] {
  const names = [...settings.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  return names.sort((a, b) => b.length - a.length);
}

/** As a person would type it: `main` or `origin/main`. */
export function shortNameOf({ remote, name }: Pick<BranchRef, "name" | "remote">): string {
  return remote === undefined ? name : `${remote}/${name}`;
}
