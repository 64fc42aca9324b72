// Which branches hold everybody's work, and which hold one author's.
import type { Checkout } from "./checkout.js";
import type { BranchRef, BranchRefs } from "./refs.js";

const LONG_LIVED = /^(?:dev|devel|development|next|stable|unstable|staging|production|release|maint)$/;
/** Such as release/2.1, stable-3.x, 7-1-stable and 5.0. A name like release-notes is somebody's topic. */
const VERSIONED =
  /^(?:(?:releases?|stable|maint|support)[/-]v?\d+|v?\d+\.(?:\d+|x))(?:\.(?:\d+|x))*$|^\d[\d.-]*-stable$/;

/** What a default branch may be called, the likeliest first. */
function defaultNames(settings: Checkout["settings"]): string[] {
  return ["main", "master", settings.get("init.defaultbranch") ?? [], "trunk", "develop"].flat();
}

/** The same on a remote, where git may have recorded the name. */
function remoteDefaultNames({ defaults }: BranchRefs, settings: Checkout["settings"]): string[] {
  return [...defaults.values(), ...defaultNames(settings)];
}

/** The remotes' long-lived branches, default branches first. */
export function sharedAmong(refs: BranchRefs, settings: Checkout["settings"]): BranchRef[] {
  const names = remoteDefaultNames(refs, settings);
  const rank = ({ name, remote }: BranchRef): number =>
    2 * (names.includes(name) ? names.indexOf(name) : names.length) + Number(remote !== "origin");
  return refs.remote
    .filter(({ name }) => names.includes(name) || LONG_LIVED.test(name) || VERSIONED.test(name))
    .sort((a, b) => rank(a) - rank(b));
}

export function localDefault({ local }: BranchRefs, settings: Checkout["settings"]): BranchRef | undefined {
  return defaultNames(settings).flatMap((name) => local.filter((branch) => branch.name === name))[0];
}

/** The branch that changes are merged into: origin's, else the local one, else another remote's. */
export function defaultBranch(refs: BranchRefs, settings: Checkout["settings"]): BranchRef | undefined {
  const places = [...new Set(["origin", undefined, ...refs.remote.map(({ remote }) => remote)])];
  const all = [...refs.local, ...refs.remote];
  const names = defaultNames(settings);
  const named = (place: string | undefined, wanted: (string | undefined)[]): BranchRef[] =>
    wanted.flatMap((name) => all.filter((branch) => branch.remote === place && branch.name === name));
  return [
    ...places.flatMap((place) => named(place, [refs.defaults.get(place ?? ""), ...names.slice(0, 2)])),
    ...places.flatMap((place) => named(place, names.slice(2))),
  ][0];
}

/** The remotes' default branches, and those that are named like one. */
export function defaultsAmong(refs: BranchRefs, settings: Checkout["settings"]): BranchRef[] {
  const names = remoteDefaultNames(refs, settings);
  return refs.remote.filter(({ name }) => names.includes(name));
}
