import { type Memory, recall, type Subject } from "@demur/marker";
import { type Patch, type PathMatcher, pathMatcher } from "@demur/scope";
import { type Guidelines, readGuidelines } from "./change/guidelines.js";
import { HeadFiles } from "./change/head-files.js";
import { readScopedChange, type ScopedChange } from "./change/scoped-change.js";
import { readWholeChange, sortOut, type WholeChange } from "./change/whole-change.js";
import type { Ports } from "./ports.js";
import type { ReviewRequest } from "./request.js";
import type { Review } from "./result.js";
import { createMasker, type Masker } from "./secrets/masker.js";
import { SETTINGS_FILE } from "./settings/schema.js";

/** What state is bound to when there is no pull request. */
export const LOCAL_SUBJECT: Subject = { repository: "", pull: 0 };

/** Everything that a run reads before it decides anything. */
export interface Run {
  request: ReviewRequest;
  ports: Ports;
  memory: Memory;
  whole: WholeChange;
  /** The files of the whole change that are not skipped, by path. */
  changed: Map<string, Patch>;
  scoped: ScopedChange;
  files: HeadFiles;
  guidelines: Guidelines;
  masker: Masker;
  isIgnored: PathMatcher;
  retrieves: boolean;
  /** Whether a model may be shown a file's code. */
  mayShow: PathMatcher;
}

export async function readRun(request: ReviewRequest, ports: Ports): Promise<Run> {
  const { repository } = ports;
  const { settings } = request;
  const isIgnored = pathMatcher(settings.ignore.paths);
  const memory = await readMemory(request, ports);
  const whole = await readWholeChange(repository, request, isIgnored);
  const scoped = await readScopedChange(request, ports, memory, whole, isIgnored);
  const changed = new Map(sortOut(whole.asRead, whole.skipRule).readable.map((patch) => [patch.path, patch]));
  const inScope = new Set(scoped.readable.map(({ path }) => path));

  const files = new HeadFiles(repository, request.head);
  await files.load([...changed.keys(), ...inScope, SETTINGS_FILE]);
  const guidelines = await readGuidelines(
    ports.guidelines ?? ((paths) => repository.read(request.base, paths)),
    ports.models.kind === "ready" ? [...inScope] : [],
    settings,
  );

  const masker = createMasker(request.secrets ?? []);
  for (const text of [request.title, request.description]) await masker.learn(text ?? "");
  for (const { text } of guidelines.all) await masker.learn(text);
  for (const patch of scoped.readable) await learnSecrets(masker, patch, files);

  const retrieves = settings.retrieval.enabled && !request.fork && repository.tree !== undefined;
  const isPrivate = new Set([SETTINGS_FILE, ...(request.privatePaths ?? [])]);
  // Citing a path in a finding must not be a way to have `verify` show what retrieval would refuse.
  const mayShow: PathMatcher = (path) =>
    changed.has(path) || inScope.has(path) || (retrieves && !isIgnored(path) && !isPrivate.has(path));

  return { request, ports, memory, whole, changed, scoped, files, guidelines, masker, isIgnored, retrieves, mayShow };
}

export async function readMemory({ subject = LOCAL_SUBJECT }: ReviewRequest, { history }: Ports): Promise<Memory> {
  return recall((await history?.()) ?? { reviews: [], threads: [] }, subject);
}

export function scopeOf({ scoped: { scope }, request: { head } }: Run): Review["scope"] {
  return { kind: scope.kind, reason: scope.reason, since: scope.kind === "delta" ? scope.since : null, head };
}

/** Both sides of a patch reach prompts: a credential that the change removes may still be a live one. */
export async function learnSecrets(
  masker: Masker,
  { path, hunks }: Pick<Patch, "path" | "hunks">,
  files: HeadFiles,
): Promise<void> {
  await masker.learn(files.get(path)?.text ?? "");
  if (!hunks.some(({ lines }) => lines.some((line) => line[0] === "-"))) return;
  const oldLines = hunks.flatMap(({ lines }) => lines.filter((line) => line[0] !== "+").map((line) => line.slice(1)));
  await masker.learn(oldLines.join("\n"));
}
