import type { Memory } from "@demur/marker";
import type { SkipReason } from "@demur/scope";
import type { Ports } from "../ports.js";
import type { ReviewRequest } from "../request.js";
import type { EnvVeil } from "../secrets/env-veil.js";
import type { Masker } from "../secrets/masker.js";
import { SETTINGS_FILE } from "../settings/schema.js";
import { HeadFiles } from "./head-files.js";
import { learnSecrets } from "./learn-secrets.js";
import { changesOnlyOutputs } from "./notebook-change.js";
import { readScopedChange, type ScopedChange } from "./scoped-change.js";
import { readWholeChange, type WholeChange } from "./whole-change.js";

/** A pull request's diff, the part of it that is in scope, and its files at the head. */
export interface Change {
  whole: WholeChange;
  scoped: ScopedChange;
  files: HeadFiles;
  /** It has learnt the secrets of all that is in scope. */
  masker: Masker;
  veil: EnvVeil;
}

export async function readChange(
  request: ReviewRequest,
  ports: Pick<Ports, "repository" | "models">,
  memory: Memory,
  { masker, veil }: Pick<Change, "masker" | "veil">,
): Promise<Change> {
  const whole = await readWholeChange(ports.repository, request, request.settings.ignore.paths);
  const scoped = await readScopedChange(request, ports, memory, whole);
  const files = new HeadFiles(ports.repository, request.head, veil);
  const lockFiles = whole.patches.map(({ path }) => path).filter((path) => whole.skipRule(path) === "lock file");
  await files.load([...whole.readable.keys(), ...scoped.readable.keys(), ...lockFiles, SETTINGS_FILE]);
  for (const [path, patch] of scoped.readable) {
    if (!changesOnlyOutputs(patch, files.get(path))) continue;
    scoped.readable.delete(path);
    scoped.skipped.push({ path, reason: "notebook outputs" satisfies SkipReason });
  }
  for (const patch of scoped.readable.values()) await learnSecrets(patch, { files, masker });
  return { whole, scoped, files, masker, veil };
}
