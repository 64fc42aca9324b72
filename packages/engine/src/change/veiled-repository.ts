import type { FileVersion, Hunk, Patch } from "@demur/scope";
import type { Repository } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import { isEnvPath } from "../secrets/env-files.js";
import type { EnvVeil } from "../secrets/env-veil.js";
import { MAX_DIFF_BYTES } from "./patches.js";

/** The repository as a review reads it: in no text, patch or tree does a `.env` file have its values. */
export async function veiledRepository(
  repository: Repository,
  veil: EnvVeil,
  { mergeBase, head }: Pick<ReviewRequest, "mergeBase" | "head">,
): Promise<Repository> {
  const whole = await repository.compare(mergeBase, head);
  for (const { path, oldPath = path } of whole) {
    if (!isEnvPath(oldPath) || isEnvPath(path)) continue;
    veil.inherit(path, oldPath, (await repository.read(mergeBase, [oldPath])).get(oldPath) ?? "");
  }

  const { tree } = repository;
  return {
    ancestry: (older, newer) => repository.ancestry(older, newer),
    compare: async (from, to, concerning) =>
      from === mergeBase && to === head ? whole : repository.compare(from, to, concerning),
    async patch(changes, maxBytes): Promise<Patch[] | "too-large"> {
      const patches = await repository.patch(changes, maxBytes);
      if (patches === "too-large") return patches;
      const veiled: Patch[] = [];
      for (const patch of patches) veiled.push(await veiledPatch(patch, repository, veil));
      return veiled;
    },
    async read(revision, paths): Promise<Map<string, string>> {
      const texts = new Map(await repository.read(revision, paths));
      for (const [path, text] of texts) if (veil.covers(path)) texts.set(path, await veil.draw(path, text));
      return texts;
    },
    sizes: repository.sizes?.bind(repository),
    tree: tree && ((revision) => veil.over(tree.call(repository, revision))),
  };
}

/** A hunk can begin inside a value of many lines, so its lines are taken from the two whole versions. */
async function veiledPatch(patch: Patch, repository: Repository, veil: EnvVeil): Promise<Patch> {
  const { path, oldPath = path, before, after, hunks } = patch;
  if (hunks.length === 0 || !(veil.covers(path) || veil.covers(oldPath))) return patch;
  const linesOf = async (name: string, version: FileVersion | undefined): Promise<string[]> => {
    const made = version ? await repository.patch([{ path: name, after: version }], MAX_DIFF_BYTES) : [];
    const added = made === "too-large" ? [] : made.flatMap((each) => each.hunks).flatMap(({ lines }) => lines);
    return (await veil.draw(name, added.map((line) => line.slice(1)).join("\n"))).split("\n");
  };
  const [old, now] = [await linesOf(oldPath, before), await linesOf(path, after)];
  return { ...patch, hunks: hunks.map((hunk) => withLinesOf(hunk, old, now)) };
}

function withLinesOf(hunk: Hunk, old: readonly string[], now: readonly string[]): Hunk {
  let { oldStart, newStart } = hunk;
  const lines = hunk.lines.map((line) => {
    const sign = line.charAt(0);
    const was = sign === "+" ? undefined : old[oldStart++ - 1];
    const is = sign === "-" ? undefined : now[newStart++ - 1];
    // An unchanged line is veiled if it is a value on either side.
    return sign + ((is === line.slice(1) ? (was ?? is) : (is ?? was)) ?? "");
  });
  return { ...hunk, lines };
}
