import { type Anchor, anchorOf } from "@demur/fingerprint";
import type { StoredFinding } from "@demur/marker";
import { isBundled, type Patch } from "@demur/scope";
import type { HeadFiles } from "../change/head-files.js";
import type { Change } from "../change/read-change.js";
import { CREDENTIAL_SOURCE, type Sighting } from "../findings/sighting.js";
import type { Repository } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import { withEnvCredentials } from "../secrets/env-credentials.js";
import type { CheckMatch, CredentialScan } from "./check.js";
import { pursueCredentials } from "./known-credentials.js";
import { withoutMoved } from "./moved-credentials.js";
import { runChecks } from "./run-checks.js";
import { VersionReader } from "./versions.js";

/** The checks read the whole change on every run, which is also how their findings are rechecked. */
export async function checkSightings(
  repository: Repository,
  request: Pick<ReviewRequest, "mergeBase" | "head" | "settings">,
  { whole, scoped, files, masker, veil }: Change,
  earlier: readonly StoredFinding[],
): Promise<Sighting[]> {
  const versions = new VersionReader(repository, request, whole.skipRule, veil);
  const scan: CredentialScan = async (text, path) =>
    withEnvCredentials(await masker.learn(text), veil.valuesIn(path, text));
  const isBulk = ({ path }: Patch): boolean => whole.skipRule(path) === "bulk data";
  const isHeavy = (patch: Patch): boolean => isBulk(patch) || isBundled(whole.skipRule(patch.path));
  const isEdited = ({ path, hunks }: Patch): boolean => hunks.length > 0 || whole.undiffed.has(path);
  const checked = whole.asRead.filter(({ path, after }) => after && whole.isChecked(path));

  const found: CheckMatch[][] = [];
  for (const patch of checked.filter((each) => !isHeavy(each))) {
    const file = files.get(patch.path);
    if (file)
      found.push(await runChecks({ patch, text: veil.lift(patch.path, file.text) }, scan, request.settings.shared));
  }
  // Neither the head's files nor the masker get these texts, as they would keep them for the whole run.
  for await (const { patch, now } of versions.read(checked.filter(isHeavy).filter(isEdited), false)) {
    found.push(await runChecks({ patch, text: now, allAdded: whole.undiffed.has(patch.path) }));
  }
  const matches = found.flat();

  const rewritten = whole.patches.filter(({ before, after, binary }) => after && !binary && before?.id !== after.id);
  const shown = scoped.readable.values();
  const pursued = await pursueCredentials(earlier, matches, { files: versions.read(rewritten), shown, masker });
  const matched = new Set(matches.map(({ path }) => path));
  await files.load([...matched, ...pursued.map(({ path }) => path)]);

  const hasCredentials = matches.some(({ check }) => check === CREDENTIAL_SOURCE);
  const compared = whole.patches.filter((each) => matched.has(each.path) || (isEdited(each) && !isBulk(each)));
  const added = hasCredentials ? await withoutMoved(matches, versions.read(compared), scan) : matches;
  return sightingsOf([...added, ...pursued], files);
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
