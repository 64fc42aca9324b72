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
  for (const row of rows.split("\n")) {
    const [commit = "", ref = "", target] = row.split(" ");
    const branch = splitRef(ref, remotes);
    if (!branch) continue;
    const { name, remote } = branch;
    if (remote === undefined) refs.local.push({ ref, name, commit });
    else if (name !== "HEAD") refs.remote.push({ ref, name, remote, commit });
    else if (target) refs.defaults.set(remote, splitRef(target, remotes)?.name ?? "");
  }
  return refs;
}

/** Undefined for a ref that is no branch. A remote's name may hold slashes, as a branch's may. */
export function splitRef(ref: string, remotes: readonly string[]): Pick<BranchRef, "name" | "remote"> | undefined {
  if (ref.startsWith("refs/heads/")) return { name: ref.slice("refs/heads/".length) };
  if (!ref.startsWith("refs/remotes/")) return undefined;
  const rest = ref.slice("refs/remotes/".length);
  const remote = remotes.find((each) => rest.startsWith(`${each}/`)) ?? rest.split("/")[0] ?? "";
  return { remote, name: rest.slice(remote.length + 1) };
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
