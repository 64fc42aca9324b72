import type { Patch } from "@demur/scope";
import { findCredentials } from "../secrets/find-credentials.js";
import type { Masker } from "../secrets/masker.js";
import type { HeadFiles } from "./head-files.js";

/** The head's files, and what keeps their secrets out of whatever shows them. */
export interface MaskedFiles {
  files: HeadFiles;
  masker: Masker;
}

/** Both sides of a patch reach prompts: a credential that the change removes may still be a live one. */
export async function learnSecrets(
  { path, hunks }: Pick<Patch, "path" | "hunks">,
  { files, masker }: MaskedFiles,
): Promise<void> {
  await masker.learn(files.get(path)?.text ?? "");
  if (!hunks.some(({ lines }) => lines.some((line) => line[0] === "-"))) return;
  const oldLines = hunks.flatMap(({ lines }) => lines.filter((line) => line[0] !== "+").map((line) => line.slice(1)));
  // Not `learn`, which keeps each text so as to scan it only once.
  masker.hide((await findCredentials(oldLines.join("\n"))).flatMap(({ secrets }) => secrets));
}
