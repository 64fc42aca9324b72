import { anchorOf } from "@demur/fingerprint";
import type { Patch } from "@demur/scope";
import type { HeadFiles } from "../change/head-files.js";
import type { Change } from "../change/read-change.js";
import type { Sighting } from "../findings/sighting.js";
import type { Repository } from "../ports.js";
import type { ScanningMasker } from "../secrets/masker.js";
import type { CheckMatch } from "./check.js";
import { type Versions, withoutMoved } from "./moved-credentials.js";
import { runChecks } from "./run-checks.js";

/** The checks read the whole change on every run, which is also how their findings are rechecked. */
export async function checkSightings(
  repository: Repository,
  mergeBase: string,
  { whole, files }: Pick<Change, "whole" | "files">,
  scan: ScanningMasker["scan"],
): Promise<Sighting[]> {
  const isBulk = (path: string): boolean => whole.skipRule(path) === "bulk data";
  const found: CheckMatch[][] = [];
  for (const patch of whole.asRead.filter(({ path, after }) => after && whole.isChecked(path))) {
    const { path } = patch;
    const allAdded = whole.undiffed.has(path);
    if (!isBulk(path)) {
      const text = files.get(path)?.text;
      if (text !== undefined) found.push(await runChecks([{ patch, text }], scan));
    } else if (allAdded || patch.hunks.length > 0) {
      // Neither the head's files nor the masker get this text, as they would keep it for the whole run.
      const text = (await repository.read(files.head, [path])).get(path) ?? "";
      found.push(await runChecks([{ patch, text, allAdded }]));
    }
  }

  let matches = found.flat();
  const matched = new Set(matches.map(({ path }) => path));
  await files.load(matched);
  if (matches.some(({ check }) => check === "credential")) {
    const isCompared = ({ path, hunks }: Patch): boolean => matched.has(path) || (hunks.length > 0 && !isBulk(path));
    matches = await withoutMoved(
      matches,
      await versionsOf(repository, mergeBase, whole.patches.filter(isCompared), files),
      scan,
    );
  }

  return matches.map(({ check, path, start, end, severity, message, harm, identity }) => {
    const file = files.get(path);
    const symbol = file?.symbolAt(start) ?? "";
    const anchor = file ? anchorOf(file, file.clamp({ start, end }), true) : { path, start, end, hashes: [] };
    const hashes = identity === undefined ? anchor.hashes : [...new Set([...anchor.hashes, identity])];
    return { ...anchor, hashes, source: check, symbol, severity, message, harm, identity };
  });
}

async function versionsOf(
  repository: Repository,
  mergeBase: string,
  patches: readonly Patch[],
  files: HeadFiles,
): Promise<Versions[]> {
  const old = await repository.read(
    mergeBase,
    patches.filter(({ before }) => before).map(({ path, oldPath }) => oldPath ?? path),
  );
  await files.load(patches.map(({ path }) => path));
  return patches.map(({ path, oldPath, before }) => ({
    path,
    oldPath,
    old: (before && old.get(oldPath ?? path)) ?? "",
    now: files.get(path)?.text ?? "",
  }));
}
