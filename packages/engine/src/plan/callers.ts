import type { Answer } from "@demur/retrieval";
import type { Patch } from "@demur/scope";
import type { Library } from "../passes/library.js";
import type { Run } from "../run.js";
import type { Cluster } from "./clusters.js";
import { alteredSignatures } from "./signatures.js";

/** Each name costs a search of the tree, and half of `max_kb` holds the callers of far fewer. */
const MAX_NAMES = 20;

/** For each cluster, the callers of the definitions whose signatures it alters, other than those that it shows. */
export async function callersFor(
  clusters: readonly Cluster[],
  patches: readonly Patch[],
  library: Library,
  { files }: Run,
): Promise<Map<Cluster, Answer[]>> {
  const unseen = new Map(patches.map((patch) => [patch.path, patch]));
  const askedBy = new Map<string, { cluster: Cluster; path: string }>();
  for (const cluster of clusters) {
    for (const { path } of cluster.sections) {
      const patch = unseen.get(path);
      unseen.delete(path);
      if (!patch || askedBy.size >= MAX_NAMES) continue;
      for (const name of alteredSignatures(patch, files.get(path))) askedBy.set(`callers:${name}`, { cluster, path });
    }
  }

  const names = [...askedBy.keys()].slice(0, MAX_NAMES);
  const near = [...askedBy.values()].map(({ path }) => path);
  const callers = new Map<Cluster, Answer[]>();
  for (const answer of names.length > 0 ? await library.resolve(names, near) : []) {
    const cluster = askedBy.get(answer.request)?.cluster;
    const excerpts = answer.excerpts.filter(
      ({ path, line }) =>
        !cluster?.sections.some((section) => section.path === path && section.text.includes(`\n${line} `)),
    );
    if (cluster && excerpts.length > 0)
      callers.set(cluster, [...(callers.get(cluster) ?? []), { ...answer, excerpts }]);
  }
  return callers;
}
