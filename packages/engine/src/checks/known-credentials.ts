// A credential that was reported is not fixed by moving it to where the check would not know it, or does not look.
import type { StoredFinding } from "@demur/marker";
import type { Patch } from "@demur/scope";
import { CREDENTIAL_SOURCE } from "../findings/sighting.js";
import { type Credential, identityOf } from "../secrets/credential.js";
import { findCredentials } from "../secrets/find-credentials.js";
import type { Masker } from "../secrets/masker.js";
import type { CheckMatch } from "./check.js";
import { checkCredentials } from "./credentials.js";
import type { Versions } from "./versions.js";

/** Only a secret's hash is stored, so what may be one is cut out and hashed: text in quotes, or the end of an assignment. */
const VALUES = [
  /(?<=(["'`]))[^"'`\n]{6,200}(?=\1)/g,
  /(?<=[=:][ \t]?)[^\s"'`]{6,200}(?=\s|$)/g,
  /(?<==)[^\s"'`=][^\r\n"'`=]{5,200}(?=[\r\n]|$)/g,
];

/**
 * The places that the change has added for those of `earlier` which `found` lacks. The masker learns each such secret,
 * also from the lines that `shown` removes.
 */
export async function pursueCredentials(
  earlier: readonly StoredFinding[],
  found: readonly CheckMatch[],
  { files, shown, masker }: { files: AsyncIterable<Versions>; shown: Iterable<Patch>; masker: Masker },
): Promise<CheckMatch[]> {
  const seen = new Set(found.map(({ identity }) => identity));
  const open = earlier.filter(({ source, state }) => source === CREDENTIAL_SOURCE && state !== "fixed");
  const missed = open.filter(({ hashes }) => !hashes.some((hash) => seen.has(hash)));
  if (missed.length === 0) return [];
  const messages = new Map(missed.flatMap(({ hashes, message }) => hashes.map((hash) => [hash, message])));

  async function knownIn(text: string): Promise<Credential[]> {
    const known = (await candidatesIn(text)).filter(({ start, end }) =>
      messages.has(identityOf(text.slice(start, end))),
    );
    masker.hide(known.flatMap(({ secrets }) => secrets));
    return [...new Map(known.map((each) => [each.start, each])).values()].sort((a, b) => a.start - b.start);
  }

  for (const { hunks } of shown) {
    await knownIn(hunks.flatMap(({ lines }) => lines.filter((line) => line.startsWith("-"))).join("\n"));
  }
  const matches: CheckMatch[] = [];
  for await (const { patch, old, now } of files) {
    const added = (await knownIn(now)).filter(({ start, end }) => !old.includes(now.slice(start, end)));
    for (const match of checkCredentials(patch.path, now, added)) {
      matches.push({ ...match, message: messages.get(match.identity ?? "") ?? match.message });
    }
  }
  return matches;
}

/** Those that a rule knows by their shape come last, as that decides whether one is harmless. */
async function candidatesIn(text: string): Promise<Credential[]> {
  const values = VALUES.flatMap((pattern) => [...text.matchAll(pattern)]).map(
    ({ 0: value, index: start }): Credential => ({
      ...{ form: "env-value", name: "a value", start, end: start + value.length },
      ...{ secrets: [value], certain: true },
    }),
  );
  return [...values, ...(await findCredentials(text))];
}
