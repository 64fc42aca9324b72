import { type Anchor, anchorOf } from "@demur/fingerprint";
import type { StoredFinding } from "@demur/marker";
import { isBundled, type Patch } from "@demur/scope";
import type { HeadFiles } from "../change/head-files.js";
import type { Change } from "../change/read-change.js";
import { CREDENTIAL_SOURCE, type Sighting } from "../findings/sighting.js";
import type { Repository } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import { withEnvCredentials } from "../secrets/env-credentials.js";
import type { EnvVeil } from "../secrets/env-veil.js";
import type { ScanningMasker } from "../secrets/masker.js";
import type { CheckMatch, CredentialScan } from "./check.js";
import { pursueCredentials } from "./known-credentials.js";
import { type Versions, withoutMoved } from "./moved-credentials.js";
import { runChecks } from "./run-checks.js";

/** Bundles are read so many at a time, since a host may have to make a request for each reading. */
const BUNDLES_AT_ONCE = 16;
const FILES_AT_ONCE = 500;

/** The checks read the whole change on every run, which is also how their findings are rechecked. */
export async function checkSightings(
  repository: Repository,
  { mergeBase, settings }: Pick<ReviewRequest, "mergeBase" | "settings">,
  { whole, scoped, files, masker, veil }: Change & { masker: ScanningMasker; veil: EnvVeil },
  earlier: readonly StoredFinding[],
): Promise<Sighting[]> {
  const scan: CredentialScan = async (text, path) =>
    withEnvCredentials(await masker.scan(text), veil.valuesIn(path, text));
  const isBulk = ({ path }: Patch): boolean => whole.skipRule(path) === "bulk data";
  const isBundle = ({ path }: Patch): boolean => isBundled(whole.skipRule(path));
  const isEdited = ({ path, hunks }: Patch): boolean => hunks.length > 0 || whole.undiffed.has(path);
  const checked = whole.asRead.filter(({ path, after }) => after && whole.isChecked(path));

  const found: CheckMatch[][] = [];
  for (const patch of checked.filter((each) => !isBulk(each) && !isBundle(each))) {
    const text = files.get(patch.path)?.text;
    if (text !== undefined)
      found.push(await runChecks([{ patch, text: veil.lift(patch.path, text) }], scan, settings.shared));
  }
  // Neither the head's files nor the masker get these texts, as they would keep them for the whole run.
  const edited = checked.filter(isEdited);
  for (const batch of [
    ...inBatches(edited.filter(isBulk), 1),
    ...inBatches(edited.filter(isBundle), BUNDLES_AT_ONCE),
  ]) {
    const texts = await repository.read(
      files.head,
      batch.map(({ path }) => path),
    );
    for (const patch of batch) {
      const { path } = patch;
      const text = veil.lift(path, texts.get(path) ?? "");
      found.push(await runChecks([{ patch, text, allAdded: whole.undiffed.has(path) }]));
    }
  }

  const rewritten = whole.patches.filter(({ before, after, binary }) => after && !binary && before?.id !== after.id);
  const pursued = await pursueCredentials(earlier, found.flat(), {
    batches: [
      ...inBatches(rewritten.filter(isBulk), 1),
      ...inBatches(
        rewritten.filter((each) => !isBulk(each)),
        FILES_AT_ONCE,
      ),
    ],
    read: (patches) => versionsOf(repository, { mergeBase, head: files.head }, patches, veil),
    shown: scoped.readable.values(),
    masker,
  });
  let matches = found.flat();
  const matched = new Set(matches.map(({ path }) => path));
  await files.load([...matched, ...pursued.map(({ path }) => path)]);
  if (matches.some(({ check }) => check === CREDENTIAL_SOURCE)) {
    const compared = whole.patches.filter((each) => matched.has(each.path) || (isEdited(each) && !isBulk(each)));
    matches = await withoutMoved(
      matches,
      await versionsOf(repository, { mergeBase, head: files.head }, compared, veil),
      scan,
    );
  }
  return sightingsOf([...matches, ...pursued], files);
}

function inBatches(patches: readonly Patch[], size: number): Patch[][] {
  return Array.from({ length: Math.ceil(patches.length / size) }, (_, at) => patches.slice(at * size, (at + 1) * size));
}

function sightingsOf(matches: readonly CheckMatch[], files: HeadFiles): Sighting[] {
  // One line of a bundle can hold any number of matches, and is hashed once for them all.
  const anchors = new Map<string, Anchor>();
  return matches.map(({ check, path, start, end, severity, message, harm, identity }) => {
    const file = files.get(path);
    const symbol = file?.symbolAt(start) ?? "";
    const place = `${start} ${end} ${path}`;
    const anchor =
      anchors.get(place) ??
      (file ? anchorOf(file, file.clamp({ start, end }), true) : { path, start, end, hashes: [] });
    anchors.set(place, anchor);
    const hashes = identity === undefined ? anchor.hashes : [...new Set([...anchor.hashes, identity])];
    return { ...anchor, hashes, source: check, symbol, severity, message, harm, identity };
  });
}

async function versionsOf(
  repository: Repository,
  { mergeBase, head }: { mergeBase: string; head: string },
  patches: readonly Patch[],
  veil: EnvVeil,
): Promise<Versions[]> {
  const old = await repository.read(
    mergeBase,
    patches.filter(({ before }) => before).map(({ path, oldPath }) => oldPath ?? path),
  );
  const now = await repository.read(
    head,
    patches.map(({ path }) => path),
  );
  return patches.map(({ path, oldPath = path, before }) => ({
    path,
    oldPath,
    old: veil.lift(oldPath, (before && old.get(oldPath)) ?? ""),
    now: veil.lift(path, now.get(path) ?? ""),
  }));
}
