import type { Checkout } from "./checkout.js";

/** The full name of the branch that changes are merged into, if one can be told. */
export async function defaultBranch({ git, settings }: Checkout): Promise<string | undefined> {
  const rows = await git.text(["for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes"]);
  const refs = new Map(
    rows.split("\n").map((row) => {
      const [name = "", target] = row.split(" ");
      return [name, target || name];
    }),
  );
  const others = remotesOf(settings).filter((remote) => remote !== "origin");
  const places = ["refs/remotes/origin", "refs/heads", ...others.map((remote) => `refs/remotes/${remote}`)];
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
